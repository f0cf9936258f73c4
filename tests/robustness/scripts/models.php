<?php
// The functions of the namespace `any`, in plain PHP. Each throws where the extension must.

function within(int $number, int $bits): int
{
    return $number >> $bits - 1 === $number >> 63 ? $number : throw new ValueError();
}

function c_string(string $text): string
{
    return str_contains($text, "\0") ? throw new ValueError() : $text;
}

/** Unlike array_map, it converts in this file's weak mode and keeps no keys. */
function each_of(array $values, Closure $convert): array
{
    $converted = [];
    foreach ($values as $value) $converted[] = $convert($value);
    return $converted;
}

function models(): array
{
    return [
        'add' => fn (int $left, int $right = 3) => within($left, 16) + within($right, 16),
        'scale' => fn (float $value, bool $negate = false) => $value * ($negate ? -2 : 2),
        'truth' => fn (mixed $value) => settype($value, 'bool') ? (int) $value : -1,
        'total' => fn (array $numbers) => array_sum(each_of($numbers, fn ($number) => within($number, 32))),
        'record' => function (array $record) {
            $record += ['id' => 0, 'name' => null, 'pair' => []];
            $pair = each_of($record['pair'], fn ($half) => within($half, 16));
            return count($record) > 3 || count($pair) > 2 ? throw new ValueError() : [
                'id' => within($record['id'], 32),
                'name' => $record['name'] === null ? null : c_string($record['name']),
                'pair' => $pair + [0, 0],
            ];
        },
        'twice' => function (&$number) {
            // An out-parameter may hold anything, but a number in it must fit.
            $start = is_numeric($number) || $number === true ? +$number : 0;
            if (is_float($start) && !($start >= -2 ** 63 && $start < 2 ** 63)) {
                throw new ValueError();
            }
            $number = (int) $start << 1;
        },
        'name' => fn (work\Pool $pool) => $pool->name(),
        'reverse' => fn (string $bytes) => strrev($bytes),
        'copy' => fn (?string $text = null) => $text === null ? false : c_string($text),
        'joined' => fn (array $words) => implode(each_of($words, fn ($word) => c_string($word))),
        'split' => function (string $text, &$tail = null) {
            $tail = substr(c_string($text), strlen($text) >> 1);
            return substr($text, 0, strlen($text) >> 1);
        },
        'sum' => function (callable $step, bool $twice = true) {
            return (string) array_sum(each_of(range(0, (int) $twice), fn ($index) => within($step($index) ?? 0, 32)));
        },
        'shout' => function (array $words, ?int $most = null) {
            $words = each_of($words, fn (string $word) => preg_match('//u', $word) ? "$word!" : throw new ValueError());
            return $most < 0 || $most > 255 ? throw new ValueError() : array_slice($words, 0, $most);
        },
    ];
}
