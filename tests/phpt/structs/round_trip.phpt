--TEST--
Structs cross by value and by pointer, and missing fields are zero
--FILE--
<?php
require __DIR__ . '/../checks.inc';

gives(['x' => 2, 'y' => 1], fn () => structs\swap(['y' => 2, 'x' => 1]));
gives(['x' => 0, 'y' => 0], fn () => structs\swap([]));
gives(
    ['from' => ['x' => 0, 'y' => 4], 'to' => ['x' => 1, 'y' => 2], 'width' => 0.5],
    fn () => structs\reverse(['from' => ['x' => 1, 'y' => 2], 'to' => ['y' => 4], 'width' => 0.5]),
);

$record = [
    'id' => 255, 'is_set' => true, 'ratio' => 0.1, 'title' => 'a title', 'code' => 'abc', 'marks' => [1, -2, 3],
    'corners' => [['x' => 1, 'y' => 2], ['x' => 3, 'y' => 4]],
];
gives($record, fn () => structs\record($record));
$zero = ['x' => 0, 'y' => 0];
gives(
    ['id' => 0, 'is_set' => false, 'ratio' => 0.0, 'title' => null, 'code' => '', 'marks' => [7, 0, 0], 'corners' => [$zero, $zero]],
    fn () => structs\record(['marks' => [7]]),
);

$bits = ['low' => 7, 'high' => -16, 'wide' => PHP_INT_MAX, 'flag' => true];
gives($bits, fn () => structs\bits($bits));
gives(['whole' => 0x3f800000, 'real' => 1.0], fn () => structs\number(['real' => 1.0]));

gives(['x' => 11, 'y' => 10], fn () => structs\shifted(['x' => 1], 10));
gives(['x' => 11, 'y' => 10], fn () => structs\shifted_temporary(['x' => 1], 10));
gives([null, ['x' => 10, 'y' => 10]], fn () => [structs\shift_out($point, 10), $point]);
gives([null, ['x' => 10, 'y' => 10]], fn () => [structs\shift_in_place($unset, 10), $unset]);
?>
done
--EXPECT--
done
