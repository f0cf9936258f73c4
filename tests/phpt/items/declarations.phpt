--TEST--
Any C may stand in a block, and libc and libm need no lib
--FILE--
<?php
require __DIR__ . '/../checks.inc';

gives(42, fn () => declared\answer());
gives(['x' => 2, 'y' => 1], fn () => declared\swap(['x' => 1, 'y' => 2]));
gives([3, 2.0], fn () => [declared\from_libc(-3), declared\from_libm(8.0)]);
gives(8, fn () => fixture_global());
?>
done
--EXPECT--
done
