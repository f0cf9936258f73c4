--TEST--
Every arity has its defaults, and every way to call agrees
--FILE--
<?php
require __DIR__ . '/../checks.inc';

gives([1234, 9234, 9834], fn () => [engine\digits(), engine\digits(9), engine\digits(9, 8)]);
gives([9874, 9876, 1274], fn () => [engine\digits(9, 8, 7), engine\digits(9, 8, 7, 6), engine\digits(c: 7)]);
gives([9234, 9834, 9874], fn () => [engine\digits('9'), engine\digits(9, '8'), engine\digits(9, 8, '7')]);
gives([9834, 9834, 9834], fn () => [engine\digits(...[9, 8]), engine\digits(...)(9, 8), call_user_func('engine\digits', 9, 8)]);
throws(ArgumentCountError::class, 'engine\compare() expects at least 2 arguments, 1 given', fn () => engine\compare('a'));
throws(ArgumentCountError::class, 'engine\twin() expects exactly 1 argument, 2 given', fn () => engine\twin(1, 2));

gives('abc', function () {
    $text = fresh('abc');
    $alias = &$text;
    $text = text\same($text);
    return $alias;
});
?>
done
--EXPECT--
done
