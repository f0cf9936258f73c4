--TEST--
Values keep their meaning in C's corners
--FILE--
<?php
require __DIR__ . '/../checks.inc';

gives('one', fn () => corner\first_word());
gives([1, 3], fn () => [corner\count_all('a'), corner\count_all('a', 'b', 'c')]);
gives([1, 2], fn () => [corner\count_two('a', null), corner\count_two('a', 'b')]);
gives(7, fn () => corner\difference(9, 2));
gives(7, fn () => corner\apply(fn (int $a, int $b) => $a - $b));
gives(6, fn () => corner\doubled());
gives(['one', 'two', 'three'], fn () => garden\words());
gives([str_repeat('-', 1000), 45], fn () => [garden\dashes(1000, $first), $first]);
?>
done
--EXPECT--
done
