--TEST--
A check reaches its own verdict while a callback's failure waits, so handles change hands as C has decided
--FILE--
<?php
namespace depot;

require __DIR__ . '/../checks.inc';

function home(?\Closure $listener = null): Depot
{
    depot_listen($home = depot_open('x'), $listener ?? fn () => throw new \LogicException('mine'));
    return $home;
}

/** What the call has thrown, and whether the depot is still open. */
function ending(\Closure $end, Depot $home, int $status): array
{
    return [attempt(fn () => $end($home, $status)), attempt(fn () => depot_is_empty($home)) === true];
}

\written\judge(fn (int $result) => $result === 0);
$ends = [depot_end_in_steps(...), depot_end_by_errno(...), depot_end_privately(...), depot_end_judged(...), \written\end(...)];
foreach ($ends as $end) {
    gives([\LogicException::class, false], fn () => ending($end, home(), 0));
    gives([\LogicException::class, true], fn () => ending($end, home(), -1));
    gives([Error::class, true], fn () => ending($end, home(fn () => 0), -1));
}

// A callable that the check itself calls is a part of its verdict.
\written\judge(fn () => throw new \DomainException);
gives([\DomainException::class, true], fn () => ending(depot_end_judged(...), home(fn () => 0), -1));
gives([\LogicException::class, true], fn () => ending(depot_end_judged(...), home(), -1));

// The listener fails in the call, and then only in the check.
foreach ([0, 1] as $failing) {
    $home = fn () => home(fn (int $event) => $event === $failing ? throw new \LogicException('mine') : 0);
    throws(\LogicException::class, 'mine', fn () => depot_store($home(), Crate::new(1)));
    notes('drop 1, close', fn () => depot_store($home(), Crate::new(1)));
    notes('drop 2, drop 1, close', function () use ($home) {
        depot_adopt($full = $home(), Crate::new(1));
        attempt(fn () => depot_store($full, Crate::new(2)));
    });
}

foreach ([fn ($home) => depot_order($home, 0), fn ($home) => depot_order($home, -1), \written\order(...), fn ($home) => new Parcel($home)] as $make) {
    throws(\LogicException::class, 'mine', fn () => $make(home()));
}
throws(\LogicException::class, 'mine', fn () => depot_exchange(home(), Crate::new(1)));
?>
done
--EXPECT--
done
