<?php
// What all the benchmarks print and save.

/** A path in the folder that bench/run sets aside. */
function scratch(string $name): string
{
    return getenv('BENCH_DIR') . "/$name";
}

function fail(string $message): never
{
    fwrite(STDERR, "error: $message\n");
    exit(1);
}

function flavour(): string
{
    $status = function_exists('opcache_get_status') ? opcache_get_status(false) : false;
    $has_jit = $status['jit']['on'] ?? false;
    if (getenv('JIT') && !$has_jit) {
        fail('JIT is set, but this PHP did not turn its JIT on');
    }
    return 'PHP ' . PHP_VERSION . ', ' . ($has_jit ? 'tracing JIT' : ($status ? 'opcache, no JIT' : 'no opcache'));
}

/** A line of a table. A missing figure is a dash. */
function row(string $label, string|float|null ...$cells): void
{
    $text = fn (string|float|null $cell): string => is_float($cell) ? sprintf('%.2f', $cell) : $cell ?? '-';
    printf('%-24s' . str_repeat(' %12s', count($cells)) . "\n", $label, ...array_map($text, $cells));
}

/** @param array<float> $values */
function geometric_mean(array $values): float
{
    return exp(array_sum(array_map(log(...), $values)) / count($values));
}
