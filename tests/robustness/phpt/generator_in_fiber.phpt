--TEST--
An autoloader cannot suspend the Fiber of a running generator
--FILE--
<?php
require __DIR__ . '/../scripts/tools.php';

// A debug build looks for the class once itself, before the call.
$calls = 0;
spl_autoload_register(fn () => ++$GLOBALS['calls'] > (int) PHP_DEBUG && Fiber::suspend());
(new Fiber(show(...)))->start(fn () => (new edge\Node)->calling('Missing::run'));
(new Fiber(show(...)))->start(fn () => edge\forward('Missing::run')->current());
?>
--EXPECTF--
FiberError: Cannot switch fibers in current execution %s
FiberError: Cannot switch fibers in current execution %s
