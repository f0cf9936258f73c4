--TEST--
A value takes the level of pointer that fits
--FILE--
<?php
require __DIR__ . '/../checks.inc';
gives([8, 8], fn () => [lenient\doubled(4, $after), $after]);
gives([ord('p'), 3], fn () => [lenient\first_letter('psi'), lenient\across_twice(['x' => 3])]);
gives([null, 'hello'], fn () => [lenient\greeting($text), $text]);
gives([null, 4], fn () => [lenient\make_point($point), lenient\across_object($point)]);
throws(UnexpectedValueException::class, 'length', fn () => lenient\overlong_greeting($text));
echo "done";
--EXPECT--
done
