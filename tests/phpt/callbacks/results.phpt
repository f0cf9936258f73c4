--TEST--
A callable's result converts as a weak-mode argument does
--FILE--
<?php
require __DIR__ . '/../checks.inc';

gives([5, 1, 2, 0], fn () => array_map(fn ($result) => calls\sum(1, fn () => $result), [fresh('5'), true, 2.0, null]));
gives([1, 'Implicit conversion from float 1.5 to int loses precision'], fn () => with_warnings(fn () => calls\sum(1, fn () => 1.5)));
throws(TypeError::class, 'must be of type int, string given', fn () => calls\sum(1, fn () => fresh('five')));
throws(TypeError::class, 'must be of type int, array given', fn () => calls\sum(1, fn ($index) => [$index]));
throws(ValueError::class, 'must be between -2147483648 and 2147483647', fn () => calls\sum(1, fn () => 2 ** 31));
gives(7, function () {
    $seven = 7;
    return calls\sum(1, function &() use (&$seven) { return $seven; });
});

gives([0.25, 3.0], fn () => [calls\with_double(fn ($value) => $value / 2, 0.5), calls\with_double(fn () => '3', 0.5)]);
gives([true, false], fn () => [calls\predicate(fn ($value) => $value, 256), calls\predicate(fn () => '0', 1)]);
gives(0, fn () => calls\ignoring(3, fn () => new stdClass));
gives(7, fn () => calls\rows(fn ($row) => count($row) === 3 ? 7 : 0));
?>
done
--EXPECT--
done
