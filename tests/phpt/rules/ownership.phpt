--TEST--
Who frees what, by the facts
--FILE--
<?php
namespace depot;

require __DIR__ . '/../checks.inc';

$closed = fn (\Closure $use) => attempt($use) === \Error::class;

notes('drop 1, drop 2, close', function () {
    ['left' => $left, 'right' => $right] = Crate::pair(depot_open('x'));
    unset($left);
    unset($right);
});
gives(7, fn () => Crate::total([Crate::new(3), Crate::new(4)]));
notes('drop 3', fn () => Crate::new(3)->itself()->itself()->weight());

gives([true, 2, false], fn () => [depot_first($home = depot_open('x')) === null, depot_adopt($home, Crate::new(2)) ?? depot_first($home)->weight(), depot_is_empty($home)]);
notes('drop 2, drop 1, close', function () {
    depot_adopt($home = depot_open('x'), $first = Crate::new(1));
    attempt(fn () => depot_adopt($home, Crate::new(2)));
});
notes('drop 1, close', fn () => [$home = depot_open('x'), $crate = Crate::new(1), attempt(fn () => depot_swallow($home, $crate))]);

gives([Error::class, false, null, true], fn () => [
    attempt(fn () => depot_commit($GLOBALS['home'] = depot_open('x'), -1)),
    $closed(fn () => depot_is_empty($GLOBALS['home'])),
    depot_commit($GLOBALS['home'], 0),
    $closed(fn () => depot_is_empty($GLOBALS['home'])),
]);
gives([Error::class, true], fn () => [attempt(fn () => depot_finish($GLOBALS['home'] = depot_open('x'), -1)), $closed(fn () => depot_is_empty($GLOBALS['home']))]);

notes('close', fn () => [depot_listen($home = depot_open('x'), fn () => throw new \LogicException), depot_dissolve($home)]);
notes('drop 1, drop 2', fn () => depot_link(Crate::new(1), Crate::new(2)));

gives('onward', fn () => depot_set_motto($home = depot_open('x'), fresh('onward')) ?? [fresh('drawno'), depot_motto($home)][1]);
gives(42, fn () => depot_listen($home = depot_open('x'), fn (int $event) => $event * 2) ?? depot_emit($home, 21));

// The handle that keeps these does not exist until C has returned.
foreach ([Crate::over(...), \written\kept(...)] as $over) {
    gives(ord('b') + 1, fn () => [$crate = $over(fresh('ab'), fn () => 1), fresh('zz'), $crate->byte(1)][2]);
    gives(null, fn () => $over(fresh('a'), fn () => 1));
    throws(Error::class, 'weightless', fn () => $over('', fn () => 1));
    notes('drop 2', function () use ($over) { $crate = $over('ab', function () use (&$crate) { return 0; }); });
}
throws(\ValueError::class, '', fn () => Crate::over('ab', fn () => 0)->byte(2));
?>
done
--EXPECT--
done
