--TEST--
No PHP code frees what a call has yet to read
--FILE--
<?php
require __DIR__ . '/../scripts/tools.php';

show(function () {
    $total = fresh('1000');
    set_error_handler(function () use (&$total) {
        $total = null;
        $GLOBALS['in_its_place'] = [fresh('7777'), fresh('7777')];
    });
    work\add_to([1.5], $total);
    return $total;
});

show(function () {
    $pool = work\Pool::make('old name');
    $once = new OnDestruct(fn () => $pool->rename('new name'));
    $pool->nameTwice($once, $again);
    return [$once, $again === 'old name', $pool->name()];
});

show(fn () => work\name_of_chosen(fn () => work\Pool::make('chosen')) === 'chosen');
?>
--EXPECT--
1001
["old name",true,"new name"]
true
