--TEST--
to_string with a length, and of NULL
--FILE--
<?php
require __DIR__ . '/../checks.inc';

gives(['ab', '', "abc\0"], fn () => [text\first('abc', 2), text\first('abc', 0), text\first('abc', 4)]);
throws(UnexpectedValueException::class, 'negative', fn () => text\first('abc', -1));

gives('', fn () => text\first(null, 0));
throws(UnexpectedValueException::class, 'NULL', fn () => text\first(null, 1));
gives([null, '', null], fn () => [text\set(null, $string, $nullable), $string, $nullable]);
gives([null, 'a', 'a'], fn () => [text\set('a', $string, $nullable), $string, $nullable]);
?>
done
--EXPECT--
done
