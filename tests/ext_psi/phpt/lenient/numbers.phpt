--TEST--
Integers wrap, and conversions are casts
--FILE--
<?php
require __DIR__ . '/../checks.inc';
gives([44, 255, 44, 0], fn () => [lenient\byte(300), lenient\byte(-1), lenient\computed_byte(), lenient\null_byte()]);
gives([-1, -1], fn () => [lenient\all_ones(), lenient\ALL_ONES]);
gives([12, 0, 2, 1, 0], fn () => array_map('lenient\byte_of', ['12 pears', 'pears', 2.9, [5], null]));
gives([1, 3, 0], fn () => array_map(fn ($answer) => lenient\ask(fn () => $answer), [257, '3 or so', null]));
gives(7, fn () => lenient\ask(fn (string $question, int $number) => $question . $number));
echo "done";
--EXPECT--
done
