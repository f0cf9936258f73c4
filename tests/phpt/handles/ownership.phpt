--TEST--
Each pointer is freed once, children before parents
--FILE--
<?php
require __DIR__ . '/../checks.inc';

use library\Shelf;

notes('close oak', fn () => Shelf::open('oak')->name());
notes('free Emma on oak, close oak', function () {
    $shelf = Shelf::make('oak');
    $book = $shelf->add('Emma');
    unset($shelf);
    unset($book);
});
notes('free Emma on oak, close oak', function () {
    $cycle = new stdClass;
    $cycle->all = [$shelf = Shelf::make('oak'), $shelf->add('Emma'), $cycle];
});
gives(['', 'ash', 'free ash on oak'], function () {
    $book = Shelf::make('oak')->share(Shelf::make('ash'));
    $before = [ledger\take(), $book->title()];
    unset($book);
    return [...$before, strtok(ledger\take(), ',')];
});

// A view is never freed, and keeps its owner alive.
gives(['', 'oak', 'close oak'], function () {
    $catalogue = Shelf::make('oak')->catalogue();
    $before = [ledger\take(), $catalogue->home()];
    unset($catalogue);
    return [...$before, ledger\take()];
});

// A throw frees what would have been the object, after it has read the message from it.
throws(library\Error::class, 'nameless', fn () => Shelf::open(''));
notes('close nameless', fn () => Shelf::open(''));
?>
done
--EXPECT--
done
