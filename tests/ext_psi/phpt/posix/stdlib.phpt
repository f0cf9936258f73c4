--TEST--
Assertions, arithmetic, long double and plain memory
--FILE--
<?php
require __DIR__ . '/../checks.inc';
gives(['rem' => 2, 'quot' => 3], fn () => std\divide(17, 5));
throws(ValueError::class, 'parts != 0', fn () => std\divide(1, 0));
gives(['quot' => 3, 'rem' => 3], fn () => std\arithmetic());
gives([2.5, ' kg'], fn () => [std\number('2.5 kg', $rest), $rest]);
gives([true, null], fn () => [is_object($memory = std\allocate(4)), std\release($memory)]);
gives(null, fn () => std\release(null));
gives('No such file or directory', fn () => std\explain(psi\ENOENT));
echo "done";
--EXPECT--
done
