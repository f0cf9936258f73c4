--TEST--
Casting a vector to an array far beyond memory_limit ends the request, and not the process
--INI--
memory_limit=16M
--ENV--
USE_ZEND_ALLOC=1
--FILE--
<?php
require __DIR__ . '/../scripts/tools.php';

register_shutdown_function(fn () => print "shut down\n");
$all = (array) new shown\Bytes(4_000_000);
?>
--EXPECTF--
Fatal error: Allowed memory size of 16777216 bytes exhausted %a
shut down
