--TEST--
An int crosses exactly, or is a ValueError
--FILE--
<?php
require __DIR__ . '/../checks.inc';

$ranges = [
    [fn ($value) => num\int8($value), -128, 127],
    [fn ($value) => num\uint8($value), 0, 255],
    [fn ($value) => num\int16($value), -32768, 32767],
    [fn ($value) => num\uint16($value), 0, 65535],
    [fn ($value) => num\int32($value), -2147483648, 2147483647],
    [fn ($value) => num\uint32($value), 0, 4294967295],
];
foreach ($ranges as [$same, $least, $most]) {
    gives([$least, $most], fn () => [$same($least), $same($most)]);
    foreach ([$least - 1, $most + 1, PHP_INT_MIN, PHP_INT_MAX] as $beyond) {
        throws(ValueError::class, "Argument #1 (\$value) must be between $least and $most", fn () => $same($beyond));
    }
}
gives([PHP_INT_MIN, PHP_INT_MAX], fn () => [num\int64(PHP_INT_MIN), num\uint64(PHP_INT_MAX)]);
throws(ValueError::class, 'must be greater than or equal to 0', fn () => num\uint64(-1));
gives([-1, 7], fn () => [num\colour(-1), num\colour(7)]);
gives([true, false, 1], fn () => [num\bool(true), num\bool(false), num\bool_as_int(true)]);

// A cast wraps.
gives([-1, 0, -1], fn () => [num\wrap_in(255), num\wrap_in(256), num\wrap_both(-1)]);
throws(ArithmeticError::class, '18446744073709551615 does not fit in an int', fn () => num\wrap_in_only(-1));
?>
done
--EXPECT--
done
