--TEST--
A kept callable lives as long as its owner
--FILE--
<?php
require __DIR__ . '/../checks.inc';

use library\Shelf;

function listening(callable $listener): Shelf
{
    $shelf = Shelf::make('oak');
    $shelf->listen($listener);
    return $shelf;
}

gives([4, 8, 2], function () {
    [$one, $other] = [listening('strlen'), listening(fn ($sound) => 2 * strlen($sound))];
    return [$one->knock('bang'), $other->knock('bang'), $one->knock('ah')];
});
gives([5, 5], function () {
    $shelf = listening([new class { public function __call($name, $arguments) { return strlen($name); } }, 'magic']);
    return [$shelf->knock('bang'), $shelf->knock('bang')];
});
gives(21, function () {
    $shelf = Shelf::make('oak');
    $shelf->watch(fn ($amount) => 3 * $amount);
    return $shelf->shake(7);
});
gives([1, 2], function () {
    $shelf = listening(function () use (&$shelf) {
        $shelf->listen(fn () => 2);
        return 1;
    });
    return [$shelf->knock('bang'), $shelf->knock('bang')];
});

gives([true, false], function () {
    $shelf = listening($listener = fn () => 1);
    $weak = WeakReference::create($listener);
    unset($listener);
    $while_open = $weak->get() !== null;
    unset($shelf);
    return [$while_open, $weak->get() !== null];
});

// The cycle collector sees it.
notes('close oak', function () {
    $shelf = Shelf::make('oak');
    $shelf->listen(fn () => $shelf);
});

// What it throws surfaces from whichever impl is running.
$throwing = fn () => throw new LogicException('stop');
throws(LogicException::class, 'stop', fn () => listening($throwing)->knock('bang'));
throws(LogicException::class, 'stop', fn () => [listening($throwing), library\knock_again('bang')]);
notes('bang got -2, close oak', fn () => [listening($throwing), library\knock_again('bang')]);
?>
done
--EXPECT--
done
