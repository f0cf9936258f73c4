--TEST--
A generator that Closure::call has made knows its function afterwards
--FILE--
<?php
require __DIR__ . '/../scripts/tools.php';

$node = new edge\Node;
$generator = $node->calling(...)->call($node, fn () => debug_backtrace()[1]['function']);

// This overwrites the machine's stack.
function descend(int $depth): void
{
    $depth && array_map('descend', [$depth - 1]);
}
descend(20);
show(fn () => $generator->current());
?>
--EXPECTF--
"calling"
