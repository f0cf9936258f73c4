--TEST--
Startup and shutdown calls are made once
--FILE--
<?php
echo ledger\take(), "\n";
ledger\print_events();
echo "the script ends\n";
--EXPECT--
startup
the script ends
C: shutdown
