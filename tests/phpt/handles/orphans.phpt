--TEST--
A pointer for to_object is freed once, whatever fails before it has its handle
--FILE--
<?php
require __DIR__ . '/../checks.inc';

gives(1, fn () => garden\chosen(0)->id());
notes('free 1', fn () => garden\chosen(5));
gives(1, fn () => garden\chosen_by_c(0)->id());
notes('free 1', fn () => garden\chosen_by_c(5));

gives([1, 2, 3], fn () => array_map(fn ($seed) => $seed->id(), garden\listed(3, 0)));
notes('free 1, free 2, free 3', fn () => garden\listed(3, 5));
throws(RuntimeException::class, 'no list', fn () => garden\listed(0, 5));

// What a failed check rejects may be no pointer at all.
gives(1, fn () => garden\either(true)['sown']->id());
throws(RuntimeException::class, 'no seed', fn () => garden\either(false));
throws(UnexpectedValueException::class, 'seeds_gone == 0', fn () => garden\gone());
throws(RuntimeException::class, 'garbage', fn () => garden\unwritten());

// The impl frees it itself.
notes('free 1', fn () => garden\tidy(5));
gives('sown', fn () => garden\wiped(true));

// The argument of a set is omitted.
notes('free 1', fn () => garden\opened_into());
notes('free 1, free 2', fn () => garden\listed_into(2));
gives([0, 1, 0, 2], fn () => [garden\opened_into($seed), $seed->id(), garden\listed_into(2, $seeds), $seeds[1]->id()]);

// A typed property refuses what was made for it.
throws(TypeError::class, 'array', function () {
    $holder = new class { public int $seeds = 0; };
    garden\listed_into(2, $holder->seeds);
});

foreach (['garden\packets', 'garden\packets_within'] as $packets) {
    gives(3, fn () => $packets(3, 99)[2]['content']->id());
    foreach ([0, 1, 2] as $heavy) {
        throws(ArithmeticError::class, '', fn () => $packets(3, $heavy));
    }
}

gives(['rest' => ['rest' => null, 'id' => 2], 'id' => 1], fn () => garden\chained(2, 0));
throws(UnexpectedValueException::class, 'seeds_chain == 0', fn () => garden\chained(2, 5));

// C gives a callback its seeds, even when the callable has failed.
notes('free 1, free 2', fn () => garden\give(2, fn () => null));
throws(LogicException::class, '', fn () => garden\give(3, fn () => throw new LogicException()));
throws(ArithmeticError::class, '', fn () => garden\give(3, fn () => null, 1));
?>
done
--EXPECT--
done
