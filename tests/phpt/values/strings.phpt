--TEST--
A const pointer gets PHP's own bytes, any other a copy, and a C string has no NUL in it
--FILE--
<?php
require __DIR__ . '/../checks.inc';

gives(['', 'x', "caf\xe9"], fn () => [text\same(''), text\same('x'), text\same("caf\xe9")]);
gives([0, 0, 0], fn () => [text\address(null), text\mutable_address(null), text\null_address()]);

[$one, $other] = [fresh('the same bytes'), fresh('the same bytes')];
gives([true, false], fn () => [text\address($one) === text\address($one), text\address($one) === text\address($other)]);
gives(false, fn () => text\mutable_address($one) === text\address($one));
gives(['THE SAME BYTES', 'the same bytes'], fn () => [text\capitalized($one), $one]);
gives(['LITERAL', 'literal'], fn () => [text\capitalized('literal'), strtolower('LITERAL')]);
gives(str_repeat('A', 70000), fn () => text\capitalized(str_repeat('a', 70000)));

foreach ([1, 7, 8, 9, 16, 17, 40] as $length) {
    foreach ([0, intdiv($length, 2), $length - 1] as $position) {
        $text = substr_replace(str_repeat("\x80", $length), "\0", $position, 1);
        throws(ValueError::class, 'text\same(): Argument #1 ($text) must not contain any null bytes', fn () => text\same($text));
    }
}
throws(ValueError::class, 'null bytes', fn () => text\capitalized("a\0b"));
throws(ValueError::class, 'null bytes', fn () => text\signed_length("a\0b"));

// With a length, or for another pointer type, they are raw bytes.
gives([256, 0], fn () => [text\char_sum("\1\0\xff"), text\char_sum(null)]);
gives(255, fn () => text\byte_at("\0\xff", 1));
gives(255, fn () => text\char_sum(str_repeat("\1", 255)));
throws(ValueError::class, 'Argument #1 ($bytes)%s255', fn () => text\char_sum(str_repeat("\1", 256)));
?>
done
--EXPECT--
done
