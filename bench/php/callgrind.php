<?php
// Counting instructions, which a busy machine does not change. PHP runs under callgrind, and reads the dumps as they come.
require_once __DIR__ . '/report.php';

const PASSES = 200;
/** The JIT compiles a loop, and after eight runs its exit. */
const WARM_UPS = [PASSES, PASSES, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2];

/** Ends a dump, and returns its path. */
function dump(): string
{
    static $dumps = 0;
    hand\dump_counts();
    return scratch('callgrind.out.' . ++$dumps);
}

/** @return array<string, int> The instructions in each executable or library, by its file's name. */
function read_dump(string $path): array
{
    [$names, $counts, $object, $is_call] = [[], [], '', false];
    foreach (file($path, FILE_IGNORE_NEW_LINES) as $line) {
        if (preg_match('/^(c?)ob=\((\d+)\)(?: (.*))?/', $line, $match)) {
            $names[$match[2]] ??= basename($match[3]);
            $object = $match[1] ? $object : $names[$match[2]];
        } elseif (!$is_call && preg_match('/^[-+*\d].* (\d+)$/', $line, $match)) {
            $counts[$object] = ($counts[$object] ?? 0) + (int) $match[1];
        }
        // The line after this one has the callee's instructions, which count where they are.
        $is_call = str_starts_with($line, 'calls=');
    }
    return $counts ?: fail("$path has no counts");
}

/**
 * @param Closure(int): float $loop
 * @return array<string, float> As `read_dump`, for one pass.
 */
function instructions_per_pass(Closure $loop): array
{
    array_map($loop, WARM_UPS);
    // The difference of two runs leaves out the set-up.
    [$short, $long] = array_map(read_dump(...), array_map(function (int $passes) use ($loop): string {
        dump();
        $loop($passes);
        return dump();
    }, [PASSES, 2 * PASSES]));
    $difference = fn (string $object): float => ($long[$object] - ($short[$object] ?? 0)) / PASSES;
    return array_combine(array_keys($long), array_map($difference, array_keys($long)));
}
