--TEST--
A handle cannot be closed under a call that has its pointer
--FILE--
<?php
require __DIR__ . '/../scripts/tools.php';

show(function () {
    $pool = work\Pool::make('parent');
    return $pool->child(new Text($pool->close(...)));
});

show(function () {
    $pool = work\Pool::make('emitting');
    $pool->listen(fn ($event) => $event === 'now' ? $pool->close() : 0);
    return $pool->emit('now');
});

$pool = work\Pool::make('visited');
show(fn () => work\visit(['where' => $pool, 'who' => new Text($pool->close(...))]));
show(fn () => work\visit(['where' => $pool, 'who' => 'nobody']));
show($pool->close(...));
gc_collect_cycles();
?>
--EXPECTF--
Error: %s is closed
Error: %s is in use by a running call
Error: %s is in use by a running call
"visited"
null
