--TEST--
The other items of the same block stay strict
--FILE--
<?php
require __DIR__ . '/../checks.inc';
throws(ValueError::class, 'Argument #1 ($n)', fn () => strict\byte(300));
throws(ArithmeticError::class, '', fn () => strict\all_ones());
throws(UnexpectedValueException::class, 'no_text', fn () => strict\no_text());
throws(ValueError::class, 'null bytes', fn () => strict\length("ab\0c"));
throws(ValueError::class, 'note', fn () => strict\across(['x' => 1, 'note' => 2]));
throws(TypeError::class, '"x"', fn () => strict\across(['x' => 'pears']));
gives([false, false], fn () => [strict\SEES_THE_DIALECT, defined('psi\STRICT_MACRO')]);
gives(false, fn () => (new ReflectionFunction('strict\length'))->getParameters()[0]->allowsNull());
echo "done";
--EXPECT--
done
