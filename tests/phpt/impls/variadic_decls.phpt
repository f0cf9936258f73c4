--TEST--
Written arguments get C's promotions, and ...$rest follows them
--FILE--
<?php
require __DIR__ . '/../checks.inc';

gives('-1 0.25 text 255', fn () => decls\promoted(255, 0.25, 'text'));

gives('plain', fn () => decls\format('plain'));
gives('-9223372036854775808 2.50 text', fn () => decls\format('%ld %.2f %s', PHP_INT_MIN, 2.5, 'text'));
gives('1 0.5', fn () => decls\format('%ld %g', 1, 0.5));
gives('(nil)', fn () => decls\format('%p', null));
gives('0.5 then 3', fn () => decls\format_after_written('then', 3));

// More of each kind than there are registers.
$values = array_merge(...array_map(fn ($i) => [$i, $i + 0.5, "s$i"], range(1, 12)));
gives(implode(' ', $values) . ' ', fn () => decls\format(str_repeat('%ld %g %s ', 12), ...$values));
gives(['1.0 2.5', [1.0, 2.5]], fn () => decls\floats(1, 2.5));

throws(TypeError::class, 'decls\format(): Argument #3 %s array given', fn () => decls\format('', 1, []));
throws(ValueError::class, 'Argument #2 must not contain any null bytes', fn () => decls\format('%s', "a\0b"));
throws(ArgumentCountError::class, 'does not accept unknown named parameters', fn () => decls\format('', extra: 1));
?>
done
--EXPECT--
done
