--TEST--
calloc and buffer
--FILE--
<?php
require __DIR__ . '/../checks.inc';

gives("ab\0\0\0\0", fn () => scratch\zeroed(3, 2, 2));
gives(str_repeat("\0", 100_000), fn () => scratch\zeroed(1000, 100, 0));
gives('abcdefgh', fn () => scratch\calloc_as_c_string(8));
throws(ValueError::class, 'too large', fn () => scratch\zeroed(2 ** 31, 2 ** 31, 0));

foreach ([fn (...$sizes) => scratch\calloc(...$sizes), fn (...$sizes) => scratch\buffer(...$sizes)] as $letters) {
    gives(['', '', 'a', 'abc', 'abcde'], fn () => [$letters(0, 0), $letters(5, 0), $letters(5, 1), $letters(5, 3), $letters(5, 5)]);
    throws(UnexpectedValueException::class, 'is 6, but there is room for 5', fn () => $letters(5, 6));
    throws(UnexpectedValueException::class, 'negative', fn () => $letters(5, -1));
    throws(ValueError::class, 'Argument #1 ($room) must be greater than or equal to 0', fn () => $letters(-1, 0));
    throws(ValueError::class, 'too large', fn () => $letters(PHP_INT_MAX, 0));
    throws(ValueError::class, 'memory limit', fn () => $letters(3 << 30, 0));
}

// A buffer becomes the string, and gives back the room that it did not use.
gives(true, fn () => text\address($result = scratch\buffer(50_000, 50_000)) === scratch\last_written() || getenv('USE_ZEND_ALLOC') === '0');
gives(true, function () {
    $before = memory_get_usage();
    $result = scratch\buffer(10_000_000, 100);
    return strlen($result) === 100 && memory_get_usage() - $before < 10_000;
});
gives(['abcdef', 'abc'], fn () => [scratch\buffer_twice(6, $half), $half]);
?>
done
--EXPECT--
done
