--TEST--
PHP locals, by-reference arguments and foreach
--FILE--
<?php
require __DIR__ . '/../checks.inc';

function changing(string ...$texts): Stringable
{
    return new class ($texts) {
        public function __construct(private array $texts)
        {
        }

        public function __toString(): string
        {
            return fresh(array_shift($this->texts));
        }
    };
}

function one_by_one(mixed ...$values): Closure
{
    return function () use (&$values) {
        return array_shift($values);
    };
}

gives([['first', 5, 'n' => 16, 'deep' => ['er' => [1]], 'text' => 'a5'], 'mine'], function () {
    $mine = 'mine';
    return [local\changed([&$mine], 5), $mine];
});
throws(Error::class, 'no array', fn () => local\changed(['deep' => 1], 5));
throws(Error::class, 'already occupied', fn () => local\changed([PHP_INT_MAX => 1], 5));
throws(TypeError::class, 'must be of type string, array given', fn () => local\changed(['text' => []], 5));
gives(['a' => 1, 2, ['a', 1], [0, 2]], fn () => local\snapshot(['a' => 1, 2]));
gives([1 => ['a', 'c'], 2 => [12]], fn () => local\grouped(['a', 12, 'c']));

gives([2, [1, 2], 'untouched'], function () {
    $unset = 'untouched';
    local\by_reference($count, $log, false, $unset);
    attempt(function () use (&$count, &$log) {
        local\by_reference($count, $log, true);
    });
    return [$count, $log, $unset];
});
gives([4.5, 4], fn () => [local\exponent(8, $exponent), $exponent]);

gives('first words', fn () => local\kept_by_c(fn () => fresh('first words')));
gives('12345678901', fn () => local\kept_by_c(fn () => 12345678901));
gives([1, 1, 3], fn () => local\converted_once(fn () => changing('a', 'abc')));
gives("a\0b1.5", fn () => local\joined([changing('a', str_repeat('x', 9000)), "\0b", 1.5]));
gives('ab', function () {
    $first = 'a';
    return local\joined([&$first, new class ($first) {
        public function __construct(private string &$first)
        {
        }

        public function __toString(): string
        {
            $this->first = str_repeat('x', 9000);
            return 'b';
        }
    }]);
});
throws(TypeError::class, '($parts) at [1] must be of type string, array given', fn () => local\joined(['a', []]));
throws(TypeError::class, '($parts) at […] must be', fn () => local\joined(['key' => []]));
gives(4.0, fn () => local\sum([1, 1.5, '1.5']));

gives(12, fn () => local\typed(fn () => '12'));
throws(TypeError::class, '$result must be of type int, null given', fn () => local\typed(fn () => null));
gives(['set', null], fn () => [local\unassigned(true), local\unassigned(false)]);
gives(['a', [1]], fn () => local\drained(one_by_one('a', '0', 'skip', [], [1], null, 'b')));
gives(['7 days', 2, [7, 'days']], fn () => local\rest('%ld %s', 7, 'days'));
gives('b-a', fn () => local\spread(['on' => fn ($a, $b) => "$b-$a"], ['a', 'b']));
throws(TypeError::class, 'valid callback', fn () => local\spread(['on' => 'no such function'], []));
throws(Error::class, 'cannot be called', fn () => local\spread(['on' => null], []));

throws(ValueError::class, 'null bytes', fn () => local\nul_in_one("a\0b"));
gives(3, fn () => local\nul_in_struct("\1\0\2"));

// An element outlives its place in the list.
gives(['ab', 0, 0], fn () => local\moved(['a', fresh('ab')], 1));
gives(['1 more', 0, 0], fn () => local\moved(['a'], 1));
gives(['ab', 0, 0], function () {
    $text = fresh('ab');
    return local\moved([&$text], 0);
});
foreach ([-1, 1, 3, PHP_INT_MAX, PHP_INT_MIN, 1 << 32] as $missing) {
    gives([null, "Undefined array key $missing"], fn () => with_warnings(function () use ($missing) {
        $holed = range(5, 7);
        unset($holed[1]);
        return literal\required($holed, $missing);
    }));
}
gives([7, 'one'], fn () => [literal\required(range(5, 7), 2), literal\required(['a' => 0, 1 => 'one'], 1)]);
?>
done
--EXPECT--
done
