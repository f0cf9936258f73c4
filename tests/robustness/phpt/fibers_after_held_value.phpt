--TEST--
Fibers work again after a fatal error in freeing what a generator has held
--FILE--
<?php
require __DIR__ . '/../scripts/tools.php';

register_shutdown_function(fn () => (new Fiber(fn () => print "a Fiber runs\n"))->start());
$generator = edge\holding(fn () => OnClose::open(fn () => eval('class Text {}')));
$generator->next();
$generator->next();
?>
--EXPECTF--
Fatal error: Cannot %Sdeclare class Text%A
a Fiber runs
