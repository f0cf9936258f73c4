--TEST--
A loan ends with the callback that got it, and no other, even after a fatal error
--FILE--
<?php
require __DIR__ . '/../scripts/tools.php';

work\lend(function (work\Ring $outer) {
    work\lend(fn () => $outer);
    show($outer->value(...));
});

work\lend(function (work\Ring $ring) {
    register_shutdown_function(show(...), $ring->value(...));
    register_shutdown_function(show(...), $ring->next()->value(...));
    eval('class Text {}');
});
?>
--EXPECTF--
7

Fatal error: Cannot %Sdeclare class Text%A
Error: %s is closed
Error: %s is closed
