--TEST--
Coercing an argument leaves the caller's variable as it was
--FILE--
<?php
require __DIR__ . '/../checks.inc';

gives([12, 2.5, 3.0, true, '12', '12', '2.5', 3, 'yes', 12], function () {
    [$int, $float, $whole, $bool, $string] = [fresh('12'), fresh('2.5'), 3, fresh('yes'), 12];
    $results = [num\int32($int), num\double($float), num\double($whole), num\bool($bool), text\same($string)];
    return [...$results, $int, $float, $whole, $bool, $string];
});
gives([12, '1.5'], fn () => [num\int32('12'), text\same(1.5)]);
gives(['object', true], function () {
    $object = new class { public function __toString(): string { return fresh('object'); } };
    return [text\same($object), is_object($object)];
});

$deprecation = 'num\int32(): Passing null to parameter #1 ($value) of type int is deprecated';
gives([0, 'Undefined variable $unset', $deprecation], fn () => with_warnings(fn () => num\int32($unset)));
?>
done
--EXPECT--
done
