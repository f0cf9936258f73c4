--TEST--
to_int, to_float, to_bool, to_string and void of a number
--FILE--
<?php
require __DIR__ . '/../checks.inc';

gives([1, -1, PHP_INT_MIN], fn () => [num\truncate(1.9), num\truncate(-1.9), num\truncate(-2.0 ** 63)]);
foreach ([NAN, INF, -INF, 2.0 ** 63] as $beyond) {
    throws(ArithmeticError::class, 'does not fit in an int', fn () => num\truncate($beyond));
}
gives(2.0 ** 64, fn () => num\to_float(-1));
gives([false, true, true], fn () => [num\int_to_bool(0), num\int_to_bool(-1), num\int_to_bool(2 ** 40)]);
gives([false, true], fn () => [num\float_to_bool(0.0), num\float_to_bool(0.25)]);

gives(['A', "\0", "\xff"], fn () => [num\to_byte(65), num\to_byte(0), num\signed_to_byte(-1)]);
gives(['-65', '18446744073709551615'], fn () => [num\to_decimal(-65), num\unsigned_to_decimal(-1)]);
gives('0.25', fn () => num\float_to_decimal(0.25));

gives(null, fn () => num\discard(3));
notes('3 - 1', fn () => num\discard(3));
?>
done
--EXPECT--
done
