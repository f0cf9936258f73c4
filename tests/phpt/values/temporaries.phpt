--TEST--
&value is the address of a temporary, and &NULL that of a zeroed one
--FILE--
<?php
require __DIR__ . '/../checks.inc';

gives([42, 1, 2.5], fn () => [num\temporary(41), num\zeroed_temporary(), num\constant_temporary()]);
throws(ValueError::class, 'Argument #1 ($value) must be between -32768 and 32767', fn () => num\temporary(32768));
?>
done
--EXPECT--
done
