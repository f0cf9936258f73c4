<?php
require_once __DIR__ . '/report.php';

/** Each table's file of workloads, and its sides. The second side is what the table is about, and the first its measure. */
const TABLES = [
    'calls' => ['workloads.php', ['C', 'psi', 'ext-php-rs', 'FFI']],
    'objects' => ['object_workloads.php', ['C', 'psi']],
    'ordered bodies' => ['workloads.php', ['psi', 'ordered']],
];

/**
 * Measures the workloads that have `$word` in their own names or their tables', and prints them.
 *
 * @param Closure(array<string, Closure(int): float>): array<string, float> $measure Each binding's cost, from its loop.
 * @return array<string, array<string, array<string, float>>> The costs, by table, workload and binding.
 */
function compare(string $unit, string $word, Closure $measure): array
{
    echo flavour(), extension_loaded('ffi') ? '' : ', without FFI', "; $unit per call\n";
    $costs = [];
    foreach (TABLES as $title => [$file, $sides]) {
        $is_picked = fn (Workload $workload): bool => str_contains("$title: $workload->name", $word);
        if ($workloads = array_filter(require __DIR__ . "/$file", $is_picked)) {
            $costs[$title] = table($title, $workloads, $sides, $measure);
        }
    }
    return $costs ?: fail("no table or workload has `$word` in its name");
}

/**
 * @param array<Workload> $workloads
 * @param list<string> $sides
 * @param Closure(array<string, Closure(int): float>): array<string, float> $measure
 * @return array<string, array<string, float>>
 */
function table(string $title, array $workloads, array $sides, Closure $measure): array
{
    [$base, $subject] = $sides;
    $cells = fn (array $figures): array => array_map(fn (string $side): ?float => $figures[$side] ?? null, $sides);
    echo "\n";
    row($title, ...[...$sides, "$subject/$base"]);
    [$costs, $ratios] = [[], []];
    foreach ($workloads as $workload) {
        $cost = $costs[$workload->name] = $measure($workload->loops($sides));
        foreach ($cost as $side => $figure) {
            $ratios[$side][] = $figure / $cost[$base];
        }
        row($workload->name, ...[...$cells($cost), end($ratios[$subject])]);
    }
    row('ratio, geometric mean', ...$cells(array_map(geometric_mean(...), $ratios)));
    row('ratio, worst', ...$cells(array_map(max(...), $ratios)));
    return $costs;
}
