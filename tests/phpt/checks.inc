<?php
// A check prints nothing unless it fails. It runs its closure several times, so that the JIT gets to compile it and a
// leak, in PHP's heap or in C's, gets to show.

function gives(mixed $expected, Closure $call): void
{
    check(describe($expected), $call, fn (string $actual) => $actual === describe($expected));
}

/** The class is exact. `$message` is a part of the message, in which %s stands for any text. */
function throws(string $class, string $message, Closure $call): void
{
    $pattern = '/^' . preg_quote("threw $class: ") . '.*' . str_replace('%s', '.*', preg_quote($message, '/')) . '/s';
    check("threw $class: $message", $call, fn (string $actual) => preg_match($pattern, $actual) === 1);
}

/** `$events` are what C noted in its ledger, whatever the closure returned or threw. */
function notes(string $events, Closure $call): void
{
    $noting = function () use ($call) {
        attempt($call);
        gc_collect_cycles();
        return ledger\take();
    };
    check(describe($events), $noting, fn (string $actual) => $actual === describe($events));
}

/** The closure's result, or the class of what it threw. */
function attempt(Closure $call): mixed
{
    try {
        return $call();
    } catch (Throwable $thrown) {
        return $thrown::class;
    }
}

/** The closure's result, then the text of each warning and deprecation. */
function with_warnings(Closure $call): array
{
    $warnings = [];
    set_error_handler(function (int $level, string $text) use (&$warnings) {
        $warnings[] = $text;
    });
    try {
        return [$call(), ...$warnings];
    } finally {
        restore_error_handler();
    }
}

/** A copy that is neither interned nor shared. */
function fresh(string $text): string
{
    return strrev(strrev($text));
}

function describe(mixed $value): string
{
    return var_export($value, true);
}

function outcome(Closure $call): string
{
    try {
        return describe($call());
    } catch (Throwable $thrown) {
        return 'threw ' . $thrown::class . ': ' . $thrown->getMessage();
    }
}

function check(string $expected, Closure $call, Closure $is_right): void
{
    [$warm_ups, $runs, $live, $memory, $complaint] = [4, 8, ledger\live(), 0, null];
    for ($run = -$warm_ups; $run < $runs && $complaint === null; $run++) {
        ledger\take();
        $actual = outcome($call);
        $complaint = $is_right($actual) ? null : "expected $expected\n  got $actual";
        unset($actual);
        gc_collect_cycles();
        $memory = $run < 0 ? memory_get_usage() : $memory;
    }
    // The smallest allocation has eight bytes.
    $leaked = memory_get_usage() - $memory;
    $complaint ??= ledger\live() !== $live ? 'left ' . (ledger\live() - $live) . ' allocations alive in C' : null;
    $complaint ??= $leaked >= 8 * $runs ? "leaked $leaked bytes in $runs runs" : null;
    if ($complaint !== null) {
        // A script starts on the fourth line of its .phpt file.
        echo 'line ', debug_backtrace(DEBUG_BACKTRACE_IGNORE_ARGS)[1]['line'] + 3, ": $complaint\n";
    }
}

/** `$step` runs that many times, fewer where PHP's heap cannot be measured, and must leave the heap as it found it. */
function stays_flat(int $times, Closure $step): void
{
    $step(0);
    $before = memory_get_usage();
    for ($time = 1; $time < ($before ? $times : 100); $time++) $step($time);
    $grown = memory_get_usage() - $before;
    if ($grown > 4096) echo 'line ', debug_backtrace(DEBUG_BACKTRACE_IGNORE_ARGS)[0]['line'] + 3, ": grew by $grown bytes\n";
}
