<?php
// Counts instructions, which a busy machine does not change. It runs under callgrind, and reads the dumps as they come.
require __DIR__ . '/compare.php';

const PASSES = 200;

/** The instructions since the last call. */
function counted(): int
{
    static $dumps = 0;
    hand\dump_counts();
    $file = scratch('callgrind.out.' . ++$dumps);
    preg_match('/^summary: (\d+)/m', file_get_contents($file, length: 4096), $match) or fail("$file has no summary");
    return (int) $match[1];
}

function count_loop(Closure $loop, int $passes): int
{
    counted();
    $loop($passes);
    return counted();
}

compare('instructions', $argv[1], fn (array $loops): array => array_map(function (Closure $loop): float {
    // The first run is for the JIT, and the difference of the others leaves out the set-up.
    [, $short, $long] = array_map(fn (int $passes): int => count_loop($loop, $passes), [PASSES, PASSES, 2 * PASSES]);
    return round(($long - $short) / PASSES);
}, $loops));
