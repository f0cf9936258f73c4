--TEST--
What a stored callback has retired cannot take its holder with it while C is inside
--FILE--
<?php
require __DIR__ . '/../scripts/tools.php';

$node = new edge\Node(1);
$node->setPeer($node->child(2));
$node->watch(function () {
    $GLOBALS['node']->setPeer(null);
    $GLOBALS['node'] = null;
});
edge\fire();
?>
--EXPECTF--
free 2
back in C
free 1
