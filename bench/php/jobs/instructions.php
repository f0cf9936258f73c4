<?php
// Counts each job's instructions, which a busy machine does not change. It runs under callgrind.
require __DIR__ . '/all.php';
require __DIR__ . '/Dumps.php';
require __DIR__ . '/Floor.php';
require __DIR__ . '/Table.php';

const DIVISOR = 10;

/** @param Closure(): float $round */
function count_round(Closure $round, Dumps $dumps, string $name): float
{
    // The first round pays for lazy binding, the heap's growth and the JIT.
    $round();
    $instructions = $round();
    $dumps->keepLast(scratch("callgrind.$name"));
    return $instructions;
}

/** @param non-empty-list<string|int> $command */
function count_floor(array $command, string $checksum, string $name): float
{
    $dumps = new Dumps($path = scratch('job-dumps/floor'));
    $callgrind = ['valgrind', '--quiet', '--tool=callgrind', '--dump-before=getloadavg', "--callgrind-out-file=$path"];
    $floor = new Floor($command, $checksum, ['env', 'BENCH_MARKS=1', ...$callgrind]);
    return count_round(function () use ($floor, $dumps): float {
        $floor->round();
        return $dumps->cost();
    }, $dumps, $name);
}

[$table, $dumps] = [new Table('1000 instructions', decimals: 0), new Dumps(scratch('job-dumps/php'))];
foreach (jobs($argv[1], DIVISOR) as $name => $job) {
    $counts = [];
    foreach ($job->floors as $side => $command) {
        $counts[$side] = count_floor($command, $job->checksum, "$name.$side");
    }
    foreach (array_keys($job->sides) as $side) {
        $counts[$side] = count_round(fn (): float => $job->round($side, $dumps), $dumps, "$name.$side");
    }
    $table->add($name, array_map(fn (float $count): float => $count * $job->parts / 1000, $counts));
}
$table->finish();
echo 'Each job is 1/', DIVISOR, ' of its size. A round of each side is in ', scratch('callgrind.JOB.SIDE'), ".\n";
