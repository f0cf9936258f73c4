--TEST--
On another type, intval, floatval, boolval and strval are PHP's casts
--FILE--
<?php
require __DIR__ . '/../checks.inc';

foreach ([null, true, false, 12, -1.9, '12px', '1e3', 'x', '', '0', [], [0]] as $value) {
    gives((int) $value, fn () => num\intval($value));
    gives((float) $value, fn () => num\floatval($value));
    gives((bool) $value, fn () => num\boolval($value));
}
gives([12, -1], fn () => [num\intval_of_string('12px'), num\intval_of_float(-1.9)]);
throws(ValueError::class, 'Argument #1 ($value) must be between -32768 and 32767', fn () => num\intval('40000'));

$stringable = new class { public function __toString(): string { return fresh('object'); } };
gives(['1', '1.5', 'object', ''], fn () => [text\strval(true), text\strval(1.5), text\strval($stringable), text\strval(null)]);
gives('-12', fn () => text\strval_of_int(-12));
gives(['Array', 'Array to string conversion'], fn () => with_warnings(fn () => text\strval([])));
throws(Error::class, 'could not be converted to string', fn () => text\strval(new stdClass));
?>
done
--EXPECT--
done
