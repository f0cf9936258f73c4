--TEST--
A check reaches its own verdict while exit waits, so a taken handle is freed once
--FILE--
<?php
namespace depot;

\ledger\print_events();
register_shutdown_function(fn () => print 'live: ' . \ledger\live() . "\n");
depot_listen($home = depot_open('x'), fn () => exit("exiting\n"));
depot_end_in_steps($home, 0);
echo "not reached\n";
--EXPECT--
exiting
C: close
live: 0
C: shutdown
