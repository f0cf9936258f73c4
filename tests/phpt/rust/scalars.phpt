--TEST--
Rust's numbers and Option
--FILE--
<?php
require __DIR__ . '/../checks.inc';

gives(['-128 16 0', '127 4294967295 9'], fn () => [rust\integers(-128), rust\integers(127, 4294967295, 9)]);
gives('1 16 2', fn () => rust\integers(size: '2', small: 1));
throws(ValueError::class, 'rust\integers(): Argument #1 ($small) must be between -128 and 127', fn () => rust\integers(128));
throws(ValueError::class, 'Argument #2 ($unsigned) must be between 0 and 4294967295', fn () => rust\integers(1, -1));
throws(ValueError::class, 'Argument #3 ($size) must be greater than or equal to 0', fn () => rust\integers(1, 1, -1));
throws(ArithmeticError::class, 'does not fit in an int', fn () => rust\doubled(PHP_INT_MAX));
gives([3.0, -0.75], fn () => [rust\scaled(2), rust\scaled(0.5, true)]);

gives([null, null, null, 2], fn () => [rust\halved(), rust\halved(null), rust\halved(3), rust\halved(4)]);
gives([2, false], fn () => [rust\position('abc', 'c'), rust\position('abc', 'd')]);

// The function stays callable from Rust.
gives(12, fn () => rust\quadrupled(3));
?>
done
--EXPECT--
done
