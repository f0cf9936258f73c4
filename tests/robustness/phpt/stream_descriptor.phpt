--TEST--
The script code that `stream_fd` runs is that of a conversion
--FILE--
<?php
require __DIR__ . '/../scripts/tools.php';

$node = new edge\Node;

// It comes once, and before the checks.
set_error_handler(fn () => print "warned\n");
show(fn () => $node->send(half_read()));

set_error_handler(fn () => $node->label());
show(fn () => $node->sendInOrder(half_read()));

$stream = half_read();
set_error_handler(fn () => pclose($stream));
show(fn () => edge\descriptor($stream));

set_error_handler(fn () => Fiber::suspend());
(new Fiber(show(...)))->start(fn () => edge\descriptors(half_read())->current());
?>
--EXPECTF--
warned
true
Error: %s is in use by a running call
TypeError: %s must be an open stream
FiberError: Cannot switch fibers in current execution %s
