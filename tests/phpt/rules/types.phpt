--TEST--
A type crosses as an argument, a result, a field, an element and a parameter of a callback
--FILE--
<?php
namespace depot;

require __DIR__ . '/../checks.inc';

gives(['#2', '00'], fn () => [depot_id_next('#1'), depot_id_next(null)]);
throws(\ValueError::class, 'an id has two bytes', fn () => depot_id_next('long'));
gives("\0a", fn () => depot_id_same("\0a"));
gives(['#9', null], fn () => [depot_id_find(true), depot_id_find(false)]);
gives([3, 4], fn () => [depot_id_pair(['#1', '#2']), depot_id_pair(['#4', '#0'])]);
gives(5, fn () => depot_id_sum(['#1', '#2', 12]));
throws(\TypeError::class, 'Argument #1 ($ids)', fn () => depot_id_sum(['#1', []]));
gives(['id' => '#2', 'parent' => '#9', 'weight' => 1], fn () => depot_relabel(['id' => '#1', 'parent' => '#2', 'weight' => 1]));
gives(['id' => '#1', 'parent' => null, 'weight' => 0], fn () => depot_relabel(['id' => '#1', 'parent' => null]));
throws(\ValueError::class, 'label->weight < 100', fn () => depot_relabel(['weight' => 100]));
gives(['#9', "a\0b"], function () {
    depot_each_id(function (...$arguments) use (&$seen) { $seen = $arguments; });
    return $seen;
});

gives("A\0B", fn () => depot_shout(fresh("a\0b")));
throws(Error::class, 'nothing to shout', fn () => depot_shout(''));
gives([3, 0], fn () => [depot_count_names(['a', fresh('bc')]), depot_count_names([])]);
gives('0.3.2.1.', fn () => depot_key_flip("\1\2\3"));
gives([false, true], fn () => [depot_not(true), depot_not(false)]);

gives('#4', fn () => \written\short('#4'));
throws(\ValueError::class, 'an id has two bytes', fn () => \written\short(''));
gives(3, fn () => \written\names(['abc']));
gives(['#2', '#2', 0], fn () => \written\long('#1', 2));
gives(['#1', '12'], fn () => \written\ids(['#1', 12]));
gives(0, fn () => \written\visit(fn ($id) => $id === '#9' ? 0 : 1));
?>
done
--EXPECT--
done
