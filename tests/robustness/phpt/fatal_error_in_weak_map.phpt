--TEST--
A handle and its parent are freed even if a WeakMap's value for it has a fatal error
--FILE--
<?php
require __DIR__ . '/../scripts/tools.php';

$parent = new edge\Node(1);
$child = $parent->child(2);
$child->setData([$child]);
$values = new WeakMap;
$values[$child] = new OnDestruct(fn () => eval('class Text {}'));
unset($child);
gc_collect_cycles();
?>
--EXPECTF--
Fatal error: Cannot %Sdeclare class Text%A
free 2
free 1
