--TEST--
Lists of numbers, to C and back
--FILE--
<?php
require __DIR__ . '/../checks.inc';

gives([0, 6, 2 * 2147483647], fn () => [lists\sum([]), lists\sum([1, 2, 3]), lists\sum([2147483647, 2147483647])]);
gives(6, fn () => lists\sum(['a' => 1, 9 => '2', 3.0]));
gives(4, function () {
    [$list, $one] = [[0, 2, 3], 1];
    $list[0] = &$one;
    unset($list[1]);
    return lists\sum($list);
});
gives([[], [-1.5, 2.0]], fn () => [lists\negated([]), lists\negated([1.5, -2])]);
gives(5, fn () => lists\sum_of_lengths(['ab', "c\0d"]));

throws(ValueError::class, 'Argument #1 ($values) %s2%smust be between', fn () => lists\sum([1, 2, 2147483648]));
throws(ValueError::class, 'Argument #1 ($values) %s0%smust be between', fn () => lists\sum([-2147483649, 1]));
throws(TypeError::class, 'Argument #1 ($values) %s1%smust be of type int, string given', fn () => lists\sum([1, 'x']));

// Ints are copied in bulk, which must miss no position.
foreach (range(0, 18) as $position) {
    $with = fn ($value) => array_replace(array_fill(0, 19, 1), [$position => $value]);
    gives([18 - 2147483648, 18 + 7], fn () => [lists\sum($with(-2147483648)), lists\sum($with('7'))]);
    throws(ValueError::class, "[$position] must be between", fn () => lists\sum($with(2147483648)));
    throws(ValueError::class, "[$position] must be between", fn () => lists\sum_few($with(-32769)));
}

gives(255, fn () => lists\sum_few(array_fill(0, 255, 1)));
throws(ValueError::class, 'Argument #1 ($values)%s255', fn () => lists\sum_few(array_fill(0, 256, 1)));

gives([[], [0, 1, 4]], fn () => [lists\squares(4, 0), lists\squares(4, 3)]);
throws(UnexpectedValueException::class, 'is 5, but there is room for 4', fn () => lists\squares(4, 5));
throws(UnexpectedValueException::class, 'negative', fn () => lists\squares(4, -1));

gives([[], null], fn () => [lists\none(0), lists\none_or_null()]);
throws(UnexpectedValueException::class, 'NULL', fn () => lists\none(1));
?>
done
--EXPECT--
done
