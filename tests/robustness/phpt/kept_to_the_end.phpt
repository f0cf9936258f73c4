--TEST--
A string that is kept for the request outlives the handles that are freed at its end
--FILE--
<?php
require __DIR__ . '/../scripts/tools.php';

// With two names, it stays until PHP frees all objects.
$pool = $same_pool = work\Pool::make('last');
work\set_farewell($pool->classless(), fresh('a farewell that is on the heap'));
?>
--EXPECTF--
a farewell that is on the heap
