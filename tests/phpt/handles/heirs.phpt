--TEST--
What a taken handle kept lives as long as the call's other handles
--FILE--
<?php
require __DIR__ . '/../checks.inc';

use garden\{Garden, Seed};

function labelled(string $label): Seed
{
    $seed = Seed::make(1);
    $seed->setLabel(fresh($label));
    return $seed;
}

gives('beans', function () {
    $garden = Garden::make();
    $garden->plant(labelled('beans'));
    $other = fresh('XXXXX');
    return $garden->planted()->label();
});
notes('free 1 beans', fn () => Garden::make()->plant(labelled('beans')));

gives('beans', function () {
    $seed = labelled('beans')->move()->move();
    $other = fresh('XXXXX');
    return $seed->label();
});

gives(['rung', 'rung'], function () {
    [$garden, $seed, $heard] = [Garden::make(), Seed::make(1), []];
    $seed->watch(function () use (&$heard) {
        $heard[] = 'rung';
    });
    $garden->plant($seed->move());
    unset($seed);
    $garden->planted()->ring();
    $garden->close();
    return $heard;
});

// A handle that is replaced again and again leaves no trail.
gives(true, function () {
    [$seed, $before] = [labelled('beans'), memory_get_usage()];
    for ($i = 0; $i < 2000; $i++) {
        $seed = $seed->move();
    }
    return memory_get_usage() - $before < 10_000;
});

// An heir keeps the taken handle's parents alive, but they can still be closed.
gives(1, function () {
    $garden = Garden::make();
    $seed = $garden->rake()->meltDown();
    $garden->close();
    return $seed->id();
});
gives(null, function () {
    [$one, $other] = [Garden::make(), Garden::make()];
    $one->cut($other, $one->rakeWith($other));
});

// C may have moved what a kept callback knew as $this.
throws(Error::class, 'is closed', function () {
    $seed = Seed::make(1);
    $seed->listen(fn () => null);
    $seed->move()->ring();
});

// Two fields that C may write to do not share their bytes.
gives('beans', function () {
    $seed = Seed::make(1);
    $seed->setData('beans');
    $seed->setWritableLabel('beans');
    $seed->spoilData();
    return $seed->label();
});

// A string that a condition chooses for a field lasts as the handle does.
gives('peas', function () {
    $seed = Seed::make(1);
    $seed->setEither(false, 'beans', fresh('peas'));
    $other = fresh('XXXX');
    return $seed->label();
});
?>
done
--EXPECT--
done
