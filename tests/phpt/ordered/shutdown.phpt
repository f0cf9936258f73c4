--TEST--
After a fatal error, a suspended generator cleans up before its handles are freed
--FILE--
<?php
require __DIR__ . '/../checks.inc';

$freed = new stdClass();
$owning = generator\owning();
unset($freed);
$owning->current();
ledger\print_events();
eval('class Twice {} class Twice {}');
--EXPECTF--
Fatal error: %a
C: stop 5
C: free 5
C: shutdown
