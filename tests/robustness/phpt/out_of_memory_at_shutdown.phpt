--TEST--
A `free` that runs out of memory at the shutdown does not keep the others from running
--INI--
display_errors=0
--FILE--
<?php
require __DIR__ . '/../scripts/tools.php';

$ballast = str_repeat('a', 3_000_000);
$left = [new edge\Node(1), new edge\Hooks(size: 6_000_000), new edge\Node(1)];
?>
--EXPECTF--
free 1
hooks freed
free 1
