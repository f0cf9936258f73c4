--TEST--
Nested calls of one impl each reach their own callable
--FILE--
<?php
require __DIR__ . '/../checks.inc';

use garden\Garden;

/** Runs each garden inside the one before, and then emits on all of them. */
function nest(array $gardens, int $depth, array &$heard): void
{
    $gardens[$depth]->run(function (int $event) use ($gardens, $depth, &$heard) {
        if ($event !== 0) {
            $heard[] = [$event, $depth + 1];
        } elseif (isset($gardens[$depth + 1])) {
            nest($gardens, $depth + 1, $heard);
        } else {
            array_walk($gardens, fn (Garden $garden, int $index) => $garden->emit($index + 1));
        }
    });
}

foreach ([1, 2, 8, 16] as $count) {
    gives(array_map(fn ($number) => [$number, $number], range(1, $count)), function () use ($count) {
        $heard = [];
        nest(array_map(fn () => Garden::make(), range(1, $count)), 0, $heard);
        return $heard;
    });
}
?>
done
--EXPECT--
done
