--TEST--
A generator that starts after the request shutdown cleans up, and before its handles are freed
--FILE--
<?php
require __DIR__ . '/../scripts/tools.php';

$stream = OnClose::open(function () {
    $GLOBALS['generator'] = edge\steps(new edge\Node(1));
    $GLOBALS['generator']->current();
    edge\say('started');
});
?>
--EXPECTF--
started
cleaned up
free 1
