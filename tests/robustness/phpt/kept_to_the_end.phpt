--TEST--
A string that is kept for the request outlives the handles that are freed at its end
--FILE--
<?php
require __DIR__ . '/../scripts/tools.php';

$pool = work\Pool::make('last');
$pool->listen(fn () => $pool ? 0 : 1);
work\set_farewell($pool->classless(), fresh('a farewell that is on the heap'));
?>
--EXPECTF--
a farewell that is on the heap
