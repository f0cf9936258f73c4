--TEST--
Strict mode governs arguments, but not the values inside arrays or a callback's result
--FILE--
<?php
declare(strict_types=1);
require __DIR__ . '/../checks.inc';

throws(TypeError::class, 'num\int32(): Argument #1 ($value) must be of type int, string given', fn () => num\int32('1'));
throws(TypeError::class, 'must be of type string, int given', fn () => library\Shelf::make('oak')->add(1));
throws(TypeError::class, 'Argument #1 ($number)', function () { $number = '41'; refs\read_int($number); });
gives(2.0, fn () => num\double(2));

gives(['x' => 2, 'y' => 1], fn () => structs\swap(['x' => '1', 'y' => 2.0]));
gives(3, fn () => lists\sum(['1', 2.0]));
gives(10, fn () => calls\sum(2, fn () => '5'));

// A call that PHP itself makes is weak.
gives([1], fn () => array_map('num\int32', ['1']));

$typed = new class { public int $int = 0; };
throws(TypeError::class, 'Cannot assign string to reference', fn () => refs\replace('12', $typed->int));
?>
done
--EXPECT--
done
