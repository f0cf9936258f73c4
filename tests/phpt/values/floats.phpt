--TEST--
Floats cross in every width
--FILE--
<?php
require __DIR__ . '/../checks.inc';

gives([0.1, -0.0, INF, NAN], fn () => [num\double(0.1), num\double(-0.0), num\double(INF), num\double(NAN)]);
gives([0.10000000149011612, -INF], fn () => [num\float(0.1), num\float(-INF)]);
throws(ValueError::class, 'Argument #1 ($value) must be between', fn () => num\float(1e39));
gives([0.1, PHP_FLOAT_MAX], fn () => [num\long_double(0.1), num\long_double(PHP_FLOAT_MAX)]);
gives(3.0, fn () => num\int_as_double(3));
gives(3 * 54 + 0.5 * 12, fn () => num\weigh(3, 0.5));
?>
done
--EXPECT--
done
