--TEST--
A view that has ended with its loan stands for no other handle
--FILE--
<?php
require __DIR__ . '/../scripts/tools.php';

[$lent, $kept] = [new edge\Node, new edge\Node];
$lent->watch(fn () => 0);
edge\lend(function (edge\Node $loan) use (&$view) { $view = $loan->view(); });

// It is likely to get the loan's memory.
$keeper = new edge\Node;
$keeper->hold($kept);
$view->drop($kept);
show($kept->close(...));
?>
--EXPECTF--
Error: %s is kept, so C may still use it
