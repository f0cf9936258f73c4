--TEST--
Children are freed before their parents after a fatal error
--FILE--
<?php
ledger\print_events();
$spare = new stdClass;
$oak = library\Shelf::make('oak');
unset($spare);
$book = $oak->add('Emma');
eval('function twice() {} function twice() {}');
--EXPECTF--
Fatal error: Cannot redeclare %s
C: free Emma on oak
C: close oak
C: shutdown
