--TEST--
Calling conventions, sized integer types and the reversed typedef
--FILE--
<?php
require __DIR__ . '/../checks.inc';

gives([-128, 255, -32768, 65535], fn () => [oldest\sint8(-128), oldest\uint8(255), oldest\sint16(-32768), oldest\uint16(65535)]);
gives([2147483647, 4294967295], fn () => [oldest\sint32(-2147483647), oldest\uint32(4294967295)]);
gives([PHP_INT_MIN, PHP_INT_MAX], fn () => [oldest\sint64(PHP_INT_MIN), oldest\uint64(PHP_INT_MAX)]);
throws(ValueError::class, 'between -128 and 127', fn () => oldest\sint8(128));
throws(ValueError::class, 'between 0 and 65535', fn () => oldest\uint16(-1));
throws(ValueError::class, 'greater than or equal to 0', fn () => oldest\uint64(-1));

gives(-7, fn () => oldest\alias(-7));
throws(ValueError::class, 'between -2147483648 and 2147483647', fn () => oldest\alias(2 ** 31));

// The header's own uint8 is wider.
gives(70000, fn () => oldest\overridden(70000));
?>
done
--EXPECT--
done
