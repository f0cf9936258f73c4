--TEST--
A destructor that a handle sets off at shutdown can still use callbacks
--FILE--
<?php
require __DIR__ . '/../scripts/tools.php';

// With two names each, both are left to the last round of destructors, which comes to the handle first.
$pool = $same_pool = work\Pool::make('kept');
$dropper = $same_dropper = new OnDestruct(function () {
    $last = new OnDestruct(fn () => show(fn () => any\sum(fn ($index) => $index + 20)));
    $GLOBALS['pool']->listen(fn () => $last ? 0 : 1);
    unset($last, $GLOBALS['pool'], $GLOBALS['same_pool']);
});
?>
--EXPECTF--
"41"
