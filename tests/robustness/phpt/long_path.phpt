--TEST--
A path that is too long for open_basedir is refused without an error handler
--FILE--
<?php
require __DIR__ . '/../scripts/tools.php';

set_error_handler(fn () => print "warned\n");
show(fn () => edge\path(str_repeat('a', 5000)));
ini_set('open_basedir', __DIR__);
show(fn () => edge\path(str_repeat('a', 5000)));
?>
--EXPECTF--
5000
ValueError: %s is not within the paths that open_basedir allows
