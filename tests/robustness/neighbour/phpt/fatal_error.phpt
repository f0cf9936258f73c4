--TEST--
A fatal error in a kept callback under a function that knows nothing of it ends the script by its next call
--FILE--
<?php
require __DIR__ . '/../../scripts/tools.php';

$pool = listening(fn () => eval('class Text {}'));
neighbour\broadcast('now');
show(fn () => 'Survived');
?>
--EXPECTF--
Fatal error: Cannot %Sdeclare class Text%s on line 1
