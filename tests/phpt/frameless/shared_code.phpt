--TEST--
Functions that share their code keep their own C functions and names
--FILE--
<?php
require __DIR__ . '/../checks.inc';

foreach (str_split('abcdefgh') as $n => $parameter) {
    $calling = fn (string $arguments) => eval("return fn () => alike\\f$n($arguments);");
    gives($n * 100 + 7, $calling('5'));
    gives($n * 100 + 8, $calling('5, "abc"'));
    gives($n * 100 + 9, $calling('"5", 1234'));
    gives($n * 100 + 6, $calling("text: 'a', $parameter: 5"));
    throws(ValueError::class, "alike\\f$n(): Argument #1 (\$$parameter) must be between -128 and 127", $calling('128'));
    throws(ValueError::class, "alike\\f$n(): Argument #2 (\$text)", $calling('"1", "\0"'));
    throws(TypeError::class, "alike\\f$n(): Argument #1 (\$$parameter)", $calling('[]'));
    throws(ArgumentCountError::class, "alike\\f$n() expects at least 1", $calling(''));
}
?>
done
--EXPECT--
done
