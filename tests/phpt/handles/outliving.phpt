--TEST--
No handle outlives what it points into
--FILE--
<?php
require __DIR__ . '/../checks.inc';

use garden\{Garden, Seed};

gives([7, Error::class], function () {
    $garden = Garden::make();
    $garden->visit(function (Garden $lent) use (&$rake, &$magic) {
        $rake = $lent->rake();
        $magic = $rake->magic();
    });
    $garden->close();
    return [$magic, attempt(fn () => $rake->magic())];
});

throws(Error::class, 'closed', function () {
    Garden::make()->visit(function (Garden $lent) use (&$view) {
        $view = $lent->first()->itself();
    });
    return $view->id();
});

// The caller drops its only reference while the method runs.
gives(7, function () {
    $garden = Garden::make();
    return call_user_func([&$garden, 'magicAfter'], function () use (&$garden) {
        $garden = null;
    });
});

// Each view leads straight to the owner, so keeping for the last of many takes no more room than for the first.
gives(['beans', true], function () {
    $view = $seed = Seed::make(1);
    for ($i = 0; $i < 500; $i++) {
        $view = $view->itself();
    }
    $before = memory_get_usage();
    for ($i = 0; $i < 500; $i++) {
        $view->setLabel(fresh('beans'));
    }
    $has_not_grown = memory_get_usage() - $before < 2000;
    unset($view);
    return [$seed->label(), $has_not_grown];
});
?>
done
--EXPECT--
done
