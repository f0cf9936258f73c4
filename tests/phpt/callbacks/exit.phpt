--TEST--
exit in a callback waits for C to return and for the frees
--FILE--
<?php
ledger\print_events();
register_shutdown_function(fn () => print 'live: ' . ledger\live() . "\n");
calls\noting(3, fn ($index) => $index === 1 ? exit("exiting\n") : 5);
echo "not reached\n";
--EXPECT--
C: got 5
exiting
C: got -7
C: got -7
C: free
live: 0
C: shutdown
