--TEST--
Rust's strings, bytes and paths
--FILE--
<?php
require __DIR__ . '/../checks.inc';

gives("\xff\0a", fn () => rust\reversed("a\0\xff"));
gives(['grüß', '12'], fn () => [rust\trimmed(' grüß '), rust\trimmed(12)]);
throws(ValueError::class, 'Argument #1 ($text) must be valid UTF-8', fn () => rust\trimmed("\xff"));
gives("é\xff", fn () => rust\joined('é', "\xff"));
throws(ValueError::class, 'Argument #1 ($text) must be valid UTF-8', fn () => rust\joined("\xff", ''));

gives(3, fn () => rust\c_length("ab\xff"));
throws(ValueError::class, 'null bytes', fn () => rust\c_length("a\0b"));
gives(filesize(__FILE__), fn () => rust\file_size(__FILE__));
throws(ValueError::class, 'null bytes', fn () => rust\file_size("a\0b"));
?>
done
--EXPECT--
done
