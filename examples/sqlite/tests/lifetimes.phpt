--TEST--
No order of closing or dropping leaves a handle dangling
--FILE--
<?php
require __DIR__ . '/show.inc';

without_leaks(function () {
    $orphan = sqlite\Db::open()->prepare('SELECT 42');
    show(fn () => [$orphan->step(), $orphan->column(0), sqlite\memory_used() > 0]);

    $db = sqlite\Db::open();
    $query = $db->prepare('SELECT 1');
    show(fn () => $db->close());
    $query->close();
    show(fn () => $query->step());
    $db->close();
    show(fn () => $db->changes());

    $db = sqlite\Db::open();
    $db->createFunction('meddle', function (string $method) use (&$query) {
        return $query->$method();
    });
    foreach (['step', 'reset', 'row', 'close'] as $method) {
        $query = $db->prepare("SELECT meddle('$method')");
        show(fn () => $query->step());
    }
});
--EXPECT--
[true,42,true]
Error
Error
Error
ValueError
ValueError
ValueError
Error
memory used: 0
