--TEST--
Random graphs of handles are refused, kept alive and freed as a model says
--FILE--
<?php
require __DIR__ . '/../checks.inc';

require __DIR__ . '/model.inc';

use graph\Vertex;

ledger\take();

function demand(bool $holds, string $what): void
{
    $holds or exit("With the seed $GLOBALS[seed], $what after: " . implode('; ', $GLOBALS['history']));
}

/** Runs one random operation, on the handles and on the model. */
function operate(Model $model, array &$handles, int $new): void
{
    $open = array_keys(array_diff_key($handles, $model->closed));
    [$one, $other] = $open ? [$open[array_rand($open)], $open[array_rand($open)]] : [null, null];
    $operation = $open ? ['new', 'child', 'view', 'keep', 'keep', 'release', 'point', 'note', 'adopt', 'close', 'drop', 'drop'][mt_rand(0, 11)] : 'new';
    $GLOBALS['history'][] = "$new: $operation $one $other";
    $vertex = $model->vertex[$one ?? 0] ?? null;
    $succeeds = function (?bool $expected, Closure $call): bool {
        $succeeded = attempt($call) !== Error::class;
        demand($succeeded === ($expected ?? $succeeded), $succeeded ? 'it was allowed' : 'it was refused');
        return $succeeded;
    };
    switch ($operation) {
        case 'new':
        case 'child':
            $parents = $operation === 'new' ? [] : [$one];
            [$handles[$new], $model->vertex[$new], $model->parents[$new]] = [new Vertex($new, $parents ? $handles[$one] : null), $new, $parents];
            break;
        case 'view':
            [$handles[$new], $model->vertex[$new], $model->parents[$new], $model->viewed[$new]] = [$handles[$one]->view(), $vertex, [$one], $one];
            break;
        case 'keep':
            if ($succeeds($model->mayKeep($one, $other), fn () => $handles[$one]->keep($handles[$other]))) $model->kept[] = [$vertex, $other];
            break;
        case 'release':
            foreach ($model->kept as $index => [$keeper, $kept]) {
                if ($keeper !== $vertex || !isset($handles[$kept])) continue;
                $handles[$one]->release($handles[$kept]);
                unset($model->kept[$index]);
                break;
            }
            break;
        case 'point':
            if ($one === $other) {
                $handles[$one]->point(null);
                unset($model->pointed[$vertex]);
            } else if ($succeeds($model->mayKeep($one, $other), fn () => $handles[$one]->point($handles[$other]))) {
                $model->pointed[$vertex] = $other;
            }
            break;
        case 'note':
            $handles[$one]->note([$handles[$other]]);
            $model->noted[$vertex] = $other;
            break;
        case 'adopt':
            if ($succeeds($model->mayGive($other, $one), fn () => $handles[$one]->adopt($handles[$other]))) $model->give($other, $one);
            break;
        case 'close':
            if ($succeeds($model->mayClose($one), fn () => $handles[$one]->close())) $model->close($one);
            break;
        case 'drop':
            unset($handles[array_rand($handles)]);
    }
}

/** Compares what C has freed with what the model has. `$alive` has the vertices. */
function compare(Model $model, array $handles, array &$alive): void
{
    gc_collect_cycles();
    $gone = $model->collect(array_keys($handles));
    $freed = array_map('intval', array_filter(explode(', ', ledger\take()), 'strlen'));
    $expected = array_filter($alive, fn ($vertex) => in_array($model->owner($vertex), $gone) || isset($model->closed[$model->owner($vertex)]));
    demand(count($freed) === count($expected) && !array_diff($expected, $freed), 'C freed [' . implode(' ', $freed) . '] and not [' . implode(' ', $expected) . ']');
    $position = array_flip($freed);
    foreach (array_intersect($gone, $freed) as $owner) {
        foreach ($model->owner($owner) === $owner ? $model->reached([$owner], $model->supports(...)) : [] as $needed) {
            demand(($position[$model->owner($needed)] ?? INF) >= $position[$owner], "$needed was freed before $owner");
        }
    }
    $model->forget($gone);
    $alive = array_diff($alive, $freed);
    foreach (array_diff_key($handles, $model->closed) as $number => $handle) {
        demand($handle->touch() === $model->vertex[$number], "$number has another vertex");
    }
}

$first = (int) (getenv('PSI_TEST_SEED') ?: 1);
foreach (range($first, $first + (memory_get_usage() ? 400 : 40)) as $seed) {
    mt_srand($seed);
    [$model, $handles, $alive, $history] = [new Model, [], [], []];
    for ($step = 1; $step <= 60 || $handles; $step++) {
        if ($step <= 60) {
            operate($model, $handles, $step);
        } else {
            $handles = array_filter($handles, fn () => mt_rand(0, 2) > 0);
        }
        if (($model->vertex[$step] ?? null) === $step) $alive[] = $step;
        compare($model, $handles, $alive);
    }
    demand(ledger\live() === 0, 'vertices are left');
}
?>
done
--EXPECT--
done
