--TEST--
Assertions name their conditions, and a failed pre_assert keeps C from being called
--FILE--
<?php
require __DIR__ . '/../checks.inc';

gives(3, fn () => impls\asserted(5, 2));
throws(ValueError::class, 'impls\asserted(): %s$a >= $b', fn () => impls\asserted(2, 5));
notes('', fn () => impls\asserted(2, 5));
throws(UnexpectedValueException::class, 'impls\asserted(): %ssubtract != 13', fn () => impls\asserted(15, 2));
notes('15 - 2', fn () => impls\asserted(15, 2));
?>
done
--EXPECT--
done
