<?php
// Times each job's sides in turns, as the machine drifts. Each figure is the fastest round.
require __DIR__ . '/all.php';
require __DIR__ . '/Clock.php';
require __DIR__ . '/Floor.php';
require __DIR__ . '/Table.php';

const LEAST_TURNS = 4;
const TURN_NANOSECONDS = 4_000_000;
/** FFI can be several times slower, and would leave the others few turns. */
const TURNS_PER_FFI_TURN = 3;

/**
 * Repeats a short round, whose first run finds the caches full of another side.
 *
 * @param Closure(): float $round
 */
function turn(Closure $round): float
{
    [$fastest, $end] = [INF, hrtime(true) + TURN_NANOSECONDS];
    do {
        $fastest = min($fastest, $round());
    } while (hrtime(true) < $end);
    return $fastest;
}

/** @return array<string, array{float, float}> Each side's milliseconds, by the even turns and by the odd ones. */
function time_job(Job $job): array
{
    $rounds = [];
    foreach ($job->floors as $side => $command) {
        $rounds[$side] = (new Floor($command, $job->checksum))->round(...);
    }
    foreach (array_keys($job->sides) as $side) {
        $rounds[$side] = fn (): float => $job->round($side, new Clock());
    }
    $fastest = array_fill_keys(array_keys($rounds), [INF, INF]);
    $end = hrtime(true) + $job->seconds * 1e9;
    for ($turn = 0; $turn < LEAST_TURNS || hrtime(true) < $end; $turn++) {
        foreach ($rounds as $side => $round) {
            if ($side !== 'FFI' || $turn % TURNS_PER_FFI_TURN === 0) {
                $fastest[$side][$turn % 2] = min($fastest[$side][$turn % 2], turn($round) * $job->parts / 1e6);
            }
        }
    }
    return $fastest;
}

[$table, $costs] = [new Table('ms of CPU time', decimals: 3), []];
foreach (jobs($argv[1]) as $name => $job) {
    $halves = time_job($job);
    $costs[$name] = array_map(min(...), $halves);
    $table->add($name, $costs[$name], noise: array_map(fn (array $half): float => abs($half[0] - $half[1]), $halves));
}
$table->finish();

if ($argv[1] === '') {
    file_put_contents(scratch('jobs.json'), json_encode(['flavour' => flavour(), 'costs' => $costs]));
}
