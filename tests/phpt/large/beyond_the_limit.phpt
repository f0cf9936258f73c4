--TEST--
A result far beyond memory_limit ends the request, and not the process
--INI--
memory_limit=16M
--ENV--
USE_ZEND_ALLOC=1
--FILE--
<?php
register_shutdown_function(fn () => print "shut down\n");
garden\spaces(1 << 30);
echo "not reached\n";
--EXPECTF--
Fatal error: Allowed memory size of 16777216 bytes exhausted %a
shut down
