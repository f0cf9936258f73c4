<?php
// Draws the last whole runs of calls and of jobs.
require __DIR__ . '/report.php';
require __DIR__ . '/drawing.php';

/**
 * @param array<string, array<string, float>> $ratios By row and side.
 * @return array<string, float> By side.
 */
function means(array $ratios): array
{
    $sides = array_keys(array_merge(...array_values($ratios)));
    $mean = fn (string $side): float => geometric_mean(array_column($ratios, $side));
    return array_combine($sides, array_map($mean, $sides));
}

/** @param array<string, array<string, float>> $costs */
function draw_calls(string $file, string $flavour, array $costs): void
{
    $over_c = fn (array $cost): array
        => array_map(fn (float $ns): float => $ns / $cost['C'], array_intersect_key($cost, COLOURS));
    $ratios = array_map($over_c, $costs);
    $ratios['geometric mean'] = means($ratios);
    draw($file, "Time per call over handwritten C's; less is better ($flavour)", 'C', $ratios);
}

/** @param array<string, array<string, float>> $costs */
function draw_jobs(string $file, string $flavour, array $costs): void
{
    $over_floor = fn (array $cost): array => array_filter([
        'psi' => $cost['psi'] / $cost['floor'],
        "PHP's own" => min($cost['own'] ?? INF, $cost['PDO'] ?? INF) / ($cost['own-floor'] ?? $cost['floor']),
        'FFI' => ($cost['FFI'] ?? INF) / $cost['floor'],
    ], is_finite(...));
    $ratios = array_map($over_floor, $costs);
    // Means compare only if they are over the same jobs.
    $shared = array_filter($ratios, fn (array $ratio): bool => isset($ratio["PHP's own"])) ?: $ratios;
    $ratios['mean of ' . count($shared) . ' shared'] = means($shared);
    draw($file, "Time per job over a C program's; less is better ($flavour)", 'C', $ratios);
}

$charts = ['calls' => [draw_calls(...), $argv[1]], 'jobs' => [draw_jobs(...), $argv[2]]];
$has_run = fn (string $mode): bool => is_file(scratch("$mode.json"));
array_filter(array_keys($charts), $has_run) or fail('there is no run to draw: first run `./dev bench`');
foreach ($charts as $mode => [$draw, $file]) {
    if ($has_run($mode)) {
        $draw($file, ...json_decode(file_get_contents(scratch("$mode.json")), true));
    } else {
        echo "Left $file alone: first run `./dev bench $mode`\n";
    }
}
