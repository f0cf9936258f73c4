--TEST--
A decl may be a static inline function
--FILE--
<?php
require __DIR__ . '/../checks.inc';

gives(-27_000_000_000, fn () => decls\cube(-3000));
throws(ValueError::class, 'Argument #1 ($value) must be between', fn () => decls\cube(2 ** 31));
gives(['x' => -1, 'y' => 2], fn () => decls\mirror(['x' => 1, 'y' => -2]));
gives(['zero', 'one'], fn () => [decls\name(0), decls\name_again(1)]);
gives(8, fn () => decls\in_the_block(7));
?>
done
--EXPECT--
done
