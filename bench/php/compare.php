<?php
require_once __DIR__ . '/report.php';

/**
 * Measures the workloads that have `$word` in their names, and prints their table.
 *
 * @param Closure(array<string, Closure(int): float>): array<string, float> $measure Each binding's cost, from its loop.
 * @return array<string, array<string, float>> The costs, by workload and binding.
 */
function compare(string $unit, string $word, Closure $measure): array
{
    $is_picked = fn (Workload $workload): bool => str_contains($workload->name, $word);
    $workloads = array_filter(require __DIR__ . '/workloads.php', $is_picked);
    $workloads or fail("no workload has `$word` in its name");

    echo flavour(), extension_loaded('ffi') ? '' : ', without FFI', "\n";
    row("$unit per call", 'C', 'psi', 'ext-php-rs', 'FFI', 'psi/C');
    [$costs, $ratios] = [[], []];
    foreach ($workloads as $workload) {
        $cost = $costs[$workload->name] = $measure($workload->loops());
        foreach ($cost as $side => $figure) {
            $ratios[$side][] = $figure / $cost['C'];
        }
        row($workload->name, $cost['C'], $cost['psi'], $cost['ext-php-rs'], $cost['FFI'] ?? null, end($ratios['psi']));
    }
    foreach (['over C, geometric mean' => geometric_mean(...), 'over C, worst' => max(...)] as $label => $summarize) {
        $summary = array_map($summarize, $ratios);
        row($label, $summary['C'], $summary['psi'], $summary['ext-php-rs'], $summary['FFI'] ?? null);
    }
    return $costs;
}
