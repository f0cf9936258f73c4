--TEST--
Long lists come out right, in memory that is linear in their length
--FILE--
<?php
// An element takes up to 32 bytes in a PHP list, whose size is a power of two, and 4 or 8 in C.
function measured(int $length, int $bytes_each, Closure $call): mixed
{
    // A debug PHP adds its notes to each allocation.
    $allowance = $length * $bytes_each * (PHP_DEBUG ? 2 : 1) + (4 << 20);
    ini_set('memory_limit', (string) (memory_get_usage(true) + $allowance));
    $result = $call();
    ini_set('memory_limit', '-1');
    return $result;
}

ini_set('memory_limit', '-1');
foreach ([100_000, 1_000_000] as $length) {
    $before = memory_get_usage();
    $numbers = range(0, $length - 1);
    $words = array_map('strval', $numbers);

    $results = [
        'ints in' => measured($length, 4, fn () => lists\sum($numbers)) === $length * ($length - 1) / 2,
        'ints out' => measured($length, 8 + 42, fn () => lists\squares($length, $length)) === array_map(fn ($i) => $i * $i, $numbers),
        'floats' => measured($length, 8 + 42, fn () => lists\negated($numbers)) === array_map(fn ($i) => -(float) $i, $numbers),
        'numeric strings' => measured($length, 4, fn () => lists\sum($words)) === $length * ($length - 1) / 2,
        'strings in' => measured($length, 8, fn () => lists\count_words($words)) === $length,
        'strings out' => measured($length, 8 + 42 + 32, fn () => lists\same_words($words)) === $words,
        'copied strings' => measured($length, 8 + 80 + 42 + 32, fn () => lists\capitalized($words)) === $words,
    ];
    $points = array_fill(0, $length, ['x' => 1, 'y' => 2]);
    $results['structs'] = measured($length, 8 + 42 + 376, fn () => lists\swapped($points)) === array_fill(0, $length, ['x' => 2, 'y' => 1]);

    unset($numbers, $words, $points);
    $results['nothing left'] = memory_get_usage() - $before < 50_000;
    echo "$length: ", implode(', ', array_keys(array_filter($results))), "\n";
}
--EXPECT--
100000: ints in, ints out, floats, numeric strings, strings in, strings out, copied strings, structs, nothing left
1000000: ints in, ints out, floats, numeric strings, strings in, strings out, copied strings, structs, nothing left
