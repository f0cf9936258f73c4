--TEST--
A static function's memory stays until its next call has ended
--FILE--
<?php
require __DIR__ . '/../checks.inc';
function growth(callable $call): int
{
    $call(0);
    $before = memory_get_usage();
    for ($i = 1; $i < 200; $i++) {
        $call($i);
    }
    return memory_get_usage() - $before;
}
gives(true, fn () => growth(fn ($i) => lenient\remember_latest(str_repeat('x', 1000) . $i)) < 5000);
gives(true, fn () => growth(fn ($i) => lenient\first_of(range($i, $i + 300))) < 5000);

lenient\remember_latest(fresh('first'));
for ($i = 0; $i < 3; $i++) {
    try {
        lenient\remember_latest(fresh("never"), false);
    } catch (ValueError) {
    }
}
gives('first', fn () => lenient\recall());

$nested = fn () => array_map(fn ($text) => lenient\remember_after(fresh($text), fn () => 0), ['inner', 'other', 'third']);
gives([ord('o'), 'outer'], fn () => [lenient\remember_after(fresh('outer'), fn () => count($nested())), lenient\recall()]);

$token = fn (?string $text) => [lenient\token($text), fresh('zzzzzzzzzzzzzzzzzz')][0];
gives(['one', 'two', 'three', 'four'], fn () => array_map($token, [fresh('one two three four'), null, null, null]));

lenient\placed($point);
for ($i = 0; $i < 3; $i++) {
    lenient\placed($another);
    $filler[] = str_repeat('x', 60 + $i);
}
gives(9, fn () => lenient\across_object($point));
echo "done";
--EXPECT--
done
