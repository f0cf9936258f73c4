--TEST--
A fatal error in a callback waits for C to return and for the frees
--FILE--
<?php
ledger\print_events();
register_shutdown_function(fn () => print 'live: ' . ledger\live() . ', ' . calls\sum(4, 'abs') . "\n");
calls\noting(3, fn ($index) => $index === 1 ? eval('function twice() {} function twice() {}') : 5);
echo "not reached\n";
--EXPECTF--
C: got 5

Fatal error: Cannot redeclare %s
C: got -7
C: got -7
C: free
live: 0, 6
C: shutdown
