--TEST--
Integers are exact: only a cast wraps
--FILE--
<?php
require __DIR__ . '/../checks.inc';

gives([PHP_INT_MAX, -1], fn () => [expr\sum(PHP_INT_MAX - 1, 1), expr\sum(PHP_INT_MAX, PHP_INT_MIN)]);
throws(ArithmeticError::class, 'overflow', fn () => expr\sum(PHP_INT_MAX, 1));
throws(ArithmeticError::class, 'overflow', fn () => expr\product(PHP_INT_MAX, PHP_INT_MAX));
throws(ArithmeticError::class, 'overflow', fn () => expr\negated(PHP_INT_MIN));

gives([-3, -1, 0], fn () => [expr\quotient(-7, 2), expr\remainder(-7, 2), expr\remainder(PHP_INT_MIN, -1)]);
throws(ArithmeticError::class, 'overflow', fn () => expr\quotient(PHP_INT_MIN, -1));
throws(DivisionByZeroError::class, 'Division by zero', fn () => expr\quotient(1, 0));
throws(DivisionByZeroError::class, 'Modulo by zero', fn () => expr\remainder(1, 0));

gives([2 ** 62, -8], fn () => [expr\shifted(1, 62), expr\shifted(-1, 3)]);
throws(ArithmeticError::class, 'overflow', fn () => expr\shifted(1, 63));
throws(ArithmeticError::class, 'overflow', fn () => expr\shifted(1, 1000));
throws(ArithmeticError::class, 'negative', fn () => expr\shifted(1, -1));

gives([255, 44], fn () => [expr\sum_as_byte(300, -45), expr\sum_cast_to_byte(200, 100)]);
throws(ValueError::class, 'between 0 and 255', fn () => expr\sum_as_byte(200, 100));

// C would give false, 4294967295 and undefined behaviour.
gives([true, -1, 2 ** 40], fn () => [expr\below_unsigned(-1), expr\unsigned_minus(2), expr\beyond_c_int(2 ** 20)]);
?>
done
--EXPECT--
done
