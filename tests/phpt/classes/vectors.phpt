--TEST--
Vectors hold C numbers, and C gets their memory
--FILE--
<?php
require __DIR__ . '/../checks.inc';

use run\{Bytes, Doubles, Easel, Flags, Floats, Huge, Long, Shorts};

gives([[0.0, 0.0], 2, [], 0], fn () => [($two = new Doubles(2))->toArray(), count($two), (new Doubles(0))->toArray(), $two->address % 64]);
gives([1.0, 2.5, 3.0, 1.0], fn () => Doubles::fromArray([1, 'key' => 2.5, '3', true])->toArray());
gives([[1, 256], "\1\0\0\1"], fn () => [($shorts = Shorts::fromBytes("\1\0\0\1"))->toArray(), $shorts->toBytes()]);
gives([[0.5], [1.5, 2.0], [true, false]], fn () => [Floats::fromArray([0.5])->toArray(), Long::fromArray([1.5, 2])->toArray(), Flags::fromBytes("\7\0")->toArray()]);
gives([[7, 7], [2.5], [true]], fn () => array_map(fn ($vector, $value) => $vector->fill($value) ?? $vector->toArray(), [new Bytes(2), new Long(1), new Flags(1)], [7, 2.5, true]));
gives([0.0, 1.0, 2.0], fn () => Doubles::ramp(3)->toArray());

throws(ValueError::class, 'Argument #1 ($count) must be greater than or equal to 0', fn () => new Doubles(-1));
throws(ValueError::class, 'is too large', fn () => new Doubles(PHP_INT_MAX));
throws(ValueError::class, 'must have a multiple of 8 bytes, 3 given', fn () => Doubles::fromBytes('odd'));
throws(ValueError::class, 'at [1] must be a whole number between 0 and 255', fn () => Bytes::fromArray([1, 256]));
throws(TypeError::class, 'at [0] must be of type float, array given', fn () => Doubles::fromArray([[]]));
throws(Error::class, 'Cannot construct an object twice', fn () => (new Doubles(1))->__construct(9));
foreach ([[Bytes::class, -1], [Bytes::class, 1.5], [Shorts::class, NAN], [Huge::class, -1], [Floats::class, 1e39], [Flags::class, 2]] as [$class, $value]) {
    throws(ValueError::class, 'must be', fn () => [$vector = new $class(1), $vector[0] = $value]);
}
throws(ValueError::class, 'between 0 and 255', fn () => (new Bytes(0))->fill(256));
foreach ([fn ($huge) => $huge[0], fn ($huge) => $huge->toArray(), fn ($huge) => [...$huge], fn ($huge) => (array) $huge] as $read) {
    throws(ArithmeticError::class, 'does not fit in an int', fn () => $read(Huge::fromBytes(str_repeat("\xff", 8))));
}

gives([5, 7, 7, 0, true, false, false, true, 'none'], function () {
    $shorts = new Shorts(2);
    [$shorts[0], $shorts['1']] = [5.0, '4'];
    $seen = [$shorts[0], $shorts[1] += 3, $shorts[1.0]];
    unset($shorts[0]);
    return [...$seen, $shorts[0], isset($shorts[1]), isset($shorts[2]), isset($shorts['a']), empty($shorts[0]), $shorts[-1] ?? 'none'];
});
foreach ([2, -1, PHP_INT_MIN, 1e30] as $index) {
    throws(OutOfRangeException::class, 'is outside a vector of 2', fn () => (new Doubles(2))[$index]);
    throws(OutOfRangeException::class, 'is outside a vector of 2', fn () => [$two = new Doubles(2), $two[$index] = 1]);
}
throws(TypeError::class, 'must be of type int, string given', fn () => (new Doubles(2))['a']);
throws(Error::class, 'Cannot append', fn () => [$two = new Doubles(2), $two[] = 1]);

gives([[1, 2], [1, 2], [1, 2], true], fn () => [iterator_to_array($bytes = Bytes::fromArray([1, 2])), [...$bytes->getIterator()], (array) $bytes, str_contains(print_r($bytes, true), '[1] => 2')]);
throws(Error::class, 'by reference', function () { $one = new Bytes(1); foreach ($one as &$byte); });
gives([true, false, true, false], fn () => [new Bytes(1) == new Bytes(1), new Bytes(1) == Bytes::fromArray([1]), new Bytes(1) < new Bytes(2), new Bytes(1) == new Flags(1)]);

gives(['address'], fn () => array_keys(get_object_vars(new Doubles(1))));

// A slice shares the memory, and a clone does not.
gives([[0.0, 10.0, 40.0, 3.0], [10.0, 20.0]], function () {
    $slice = ($all = Doubles::ramp(4))->slice(1, 2)->scale(10);
    $copy = clone $slice;
    far\double($slice->slice(1, 1));
    return [$all->toArray(), $copy->toArray()];
});
gives([[2.0], []], fn () => [[Doubles::ramp(3)->slice(1, 2)->slice(1, 1), new Doubles(3)][0]->toArray(), Doubles::ramp(3)->slice(3, 0)->toArray()]);
foreach ([[3, 0], [-1, 1], [1, 2], [0, -1], [1, PHP_INT_MAX]] as [$offset, $count]) {
    throws(OutOfRangeException::class, 'must be between 0 and', fn () => (new Doubles(2))->slice($offset, $count));
}

gives([2.0, 2.0, 2.0], fn () => [($ramp = Doubles::ramp(3))->at(2), $ramp->third(), far\third($ramp)]);
throws(ValueError::class, 'must be between 0 and 2', fn () => Doubles::ramp(3)->at(3));
throws(ValueError::class, '$this must have at least 3 elements', fn () => Doubles::ramp(2)->third());
throws(ValueError::class, 'must have at least 3 elements', fn () => far\third(Doubles::ramp(2)));
gives([[0, 0], 64], fn () => [run\clear($shorts = Shorts::fromArray([1, 2])) ?? $shorts->toArray(), run\text_length(Bytes::fromBytes(str_repeat('a', 64)))]);

throws(Error::class, "is a vector, whose memory is PHP's", fn () => run\free(new Bytes(1)));
throws(Error::class, 'cannot be persistent', fn () => run\lasting());
gives(2.0, fn () => [(new Easel)->hold(Doubles::ramp(3)->slice(2, 1)), new Doubles(3)][0]->first());
gives(1.0, fn () => [$easel = new Easel, $easel->keep(Doubles::fromArray([1])), new Doubles(1)][0]->first());

$before = memory_get_usage();
$large = new Doubles(1_000_000);
gives(true, fn () => $before === 0 || memory_get_usage() - $before >= 8_000_000);
?>
done
--EXPECT--
done
