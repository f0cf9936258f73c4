--TEST--
The process and the system are what PHP says they are
--FILE--
<?php
require __DIR__ . '/show.inc';

show(fn () => posix\getpid() === getmypid());
show(fn () => array_values(posix\uname()) === array_map(php_uname(...), ['s', 'n', 'r', 'v', 'm']));
--EXPECT--
true
true
