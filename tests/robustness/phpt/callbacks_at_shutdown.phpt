--TEST--
A destructor that a handle sets off at shutdown can still use callbacks
--FILE--
<?php
require __DIR__ . '/../scripts/tools.php';

// By the time this destructor runs, PHP has been to the handle, and left it for later.
$holder = new stdClass();
$holder->pool = work\Pool::make('kept');
$holder->pool->listen((fn ($kept) => fn () => $kept ? 0 : 1)($holder->kept = new stdClass()));
$holder->dropper = new OnDestruct(function () use ($holder) {
    $holder->kept->last = new OnDestruct(fn () => show(fn () => any\sum(fn ($index) => $index + 20)));
    $holder->kept = $holder->pool = null;
});
?>
--EXPECTF--
"41"
