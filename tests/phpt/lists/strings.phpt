--TEST--
A list of strings ends in NULL
--FILE--
<?php
require __DIR__ . '/../checks.inc';

gives([0, 3], fn () => [lists\count_words([]), lists\count_words(['a', '', 'c'])]);
gives([[], ['a', '', '12']], fn () => [lists\same_words([]), lists\same_words(['a', '', 12])]);
gives([['a'], ['a', 'b', null]], fn () => [lists\first_words(['a', 'b'], 1), lists\first_words(['a', 'b'], 3)]);
throws(UnexpectedValueException::class, 'room for 3', fn () => lists\first_words(['a', 'b'], 4));
throws(ValueError::class, 'Argument #1 ($words) %s1%snull bytes', fn () => lists\count_words([1.5, "b\0"]));
throws(TypeError::class, 'Argument #1 ($words) %s1%sarray given', fn () => lists\count_words([1.5, []]));
?>
done
--EXPECT--
done
