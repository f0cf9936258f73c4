--TEST--
What C keeps of a callback lasts, is the right thing, and is stored once
--FILE--
<?php
require __DIR__ . '/../checks.inc';

use garden\{Garden, Seed};

function growth(Closure $call): int
{
    $call();
    $before = memory_get_usage();
    for ($i = 0; $i < 1000; $i++) {
        $call();
    }
    return memory_get_usage() - $before;
}

gives([2 * 3 + 4 * 5, 'north and south'], function () {
    $plans = [[2, 3, 'north'], [4, 5, 'south']];
    $area = \garden\area(function () use (&$plans) {
        [$width, $depth, $name] = array_shift($plans);
        return ['size' => ['width' => $width, 'depth' => $depth], 'name' => fresh($name)];
    });
    return [$area, ledger\take()];
});

// $this is the view that the callable was given to, and not that view's owner.
gives(42, function () {
    $garden = Garden::make();
    $garden->first()->listen(function (int $id) use (&$heard) {
        $heard = $id;
    });
    $garden->first()->ring();
    return $heard;
});

gives([LogicException::class, 'rung'], function () {
    $thrown = attempt(function () use (&$heard) {
        $seed = Seed::make(1);
        $seed->watch(function () use (&$heard) {
            $heard = 'rung';
        });
        throw new LogicException();
    });
    return [$thrown, $heard];
});

gives([0, 0, 0, 0], function () {
    [$seed, $list] = [Seed::make(1), new ArrayObject()];
    $growth = [
        growth(fn () => $seed->watch(fresh('time'))),
        growth(fn () => $seed->watch([$list, fresh('count')])),
        growth(fn () => $seed->setLabel(fresh('beans'))),
    ];
    $seed->watch('time');
    $named = Seed::make(2);
    $named->nameBy(fn () => fresh('beans'));
    return [...$growth, growth(fn () => $named->name())];
});
?>
done
--EXPECT--
done
