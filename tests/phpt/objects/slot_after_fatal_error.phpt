--TEST--
C keeps a slot's old string if a fatal error comes before a callback has told it of the new one
--INI--
display_errors=0
--FILE--
<?php
$config = (new post\Config)->setName(str_repeat('a', 40));
$config->renameOnChange();
$config->onChange(fn () => eval('class stdClass {}'));
register_shutdown_function(function () use ($config) {
    $filler = [str_repeat('x', 40), str_repeat('y', 40)];
    echo $config->name();
});
$config->change();
--EXPECT--
aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa
