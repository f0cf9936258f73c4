--TEST--
Every int crosses a long double exactly
--SKIPIF--
<?php
if (!corner\long_double_is_wide()) {
    die('skip a long double is only a double here, as it is under Valgrind');
}
--FILE--
<?php
require __DIR__ . '/../checks.inc';

foreach ([PHP_INT_MAX - 1, PHP_INT_MIN, 2 ** 53 + 1] as $number) {
    gives($number, fn () => corner\whole_part($number));
    gives($number, fn () => corner\round_trip($number));
    gives($number + 1, fn () => corner\next_whole($number));
    gives($number + 1, fn () => corner\through(fn (int $given) => $given + 1, $number));
}
?>
done
--EXPECT--
done
