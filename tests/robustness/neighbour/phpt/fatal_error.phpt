--TEST--
A fatal error in a kept callback ends the script, even under a function that knows nothing of it
--FILE--
<?php
require __DIR__ . '/../../scripts/tools.php';

$pool = listening(fn () => eval('class Text {}'));
neighbour\broadcast('now');
echo "Survived\n";
?>
--EXPECTF--
Fatal error: Cannot %Sdeclare class Text%s on line 1
