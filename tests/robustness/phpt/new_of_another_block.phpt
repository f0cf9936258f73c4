--TEST--
The arguments for another block's constructor convert apart from the call's handles
--FILE--
<?php
require __DIR__ . '/../scripts/tools.php';

$node = new edge\Node(1);
show(fn () => $node->measure(new Text($node->close(...))));
(new Fiber(show(...)))->start(fn () => $node->measure(new Text(fn () => Fiber::suspend())));
show(fn () => [$node->measure(new Text(fn () => 'text')), $node->measure(12), $node->measure(null)]);
show(fn () => $node->measure([]));
?>
--EXPECTF--
Error: %s is in use by a running call
FiberError: Cannot switch fibers in current execution %s

Deprecated: edge\Ruler::__construct(): Passing null to parameter #2 ($text) of type string is deprecated in %s
[1,1,1]
TypeError: edge\Ruler::__construct(): Argument #2 ($text) must be of type string, array given
free 1
