<?php
// Times the bindings in turns, in one process. Each figure is the fastest of many short rounds, with the loop included.
require __DIR__ . '/compare.php';

const ROUNDS = 25;
const ROUND_NANOSECONDS = 8_000_000;

$costs = compare('ns', $argv[1], function (array $loops): array {
    $passes = array_map(fn (Closure $loop): int => max(10, (int) (ROUND_NANOSECONDS / $loop(200))), $loops);
    $best = [];
    for ($round = 0; $round < ROUNDS; $round++) {
        foreach ($loops as $side => $loop) {
            $best[$side] = min($best[$side] ?? INF, $loop($passes[$side]));
        }
    }
    return $best;
});

if (in_array($argv[1], ['', 'calls'], true)) {
    file_put_contents(scratch('calls.json'), json_encode(['flavour' => flavour(), 'costs' => $costs['calls']]));
}
