--TEST--
Null is a callable, and variadic values are cast
--FILE--
<?php
require __DIR__ . '/../checks.inc';
gives([10, 12, -1], fn () => [lenient\answer_of(null), lenient\answer_of(fn () => 2), lenient\answer_if_any(null)]);
$printed = function (...$arguments) {
    lenient\printed($text, ...$arguments);
    return $text;
};
$named = new class { function __toString() { return fresh('name'); } };
gives('<|name|1|2.5>', fn () => $printed('<%s|%s|%ld|%.1f>', null, $named, true, 2.5));
gives('Array', fn () => @$printed('%s', []));
throws(Error::class, 'could not be converted', fn () => $printed('%s%s', fresh('text'), new stdClass));
echo "done";
--EXPECT--
done
