--TEST--
A kept callback can fail when no function is running
--FILE--
<?php
require __DIR__ . '/../scripts/tools.php';

$pool = listening(fn () => []);
?>
--EXPECTF--
Fatal error: Uncaught TypeError%A
