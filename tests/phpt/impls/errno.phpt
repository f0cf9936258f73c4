--TEST--
errno is zeroed before the call, and is what the call left
--FILE--
<?php
require __DIR__ . '/../checks.inc';

gives([2, 0], fn () => [impls\errno(2), impls\errno(0)]);
gives(0, fn () => impls\errno_after_a_let());
gives(2, fn () => impls\errno_after_another_call(2));

gives(null, fn () => impls\throw_errno(0));
throws(errors\Child::class, 'No such file or directory', fn () => impls\throw_errno(2));
?>
done
--EXPECT--
done
