--TEST--
NULL and null, and NUL bytes
--FILE--
<?php
require __DIR__ . '/../checks.inc';
gives(['', [], null], fn () => [lenient\no_text(), lenient\no_array(), lenient\no_object()]);
gives([true, false, true], fn () => [lenient\is_null_text(null), lenient\is_null_text(''), lenient\is_null_object(null)]);
gives([0, -1], fn () => [lenient\across(null), lenient\across_or_null(null)]);
gives(2, fn () => lenient\length("ab\0c"));
throws(ValueError::class, 'null bytes', fn () => lenient\path_length("ab\0c"));
throws(ValueError::class, 'must not be null', fn () => lenient\length(null));
throws(UnexpectedValueException::class, 'no_number', fn () => lenient\no_number());
echo "done";
--EXPECT--
done
