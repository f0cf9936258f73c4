--TEST--
take closes a handle, once C is called and if nothing else needs it
--FILE--
<?php
require __DIR__ . '/../checks.inc';

use library\{Book, Shelf};

function closed(): Shelf
{
    $shelf = Shelf::make('oak');
    $shelf->close();
    return $shelf;
}

notes('close oak', fn () => closed());
throws(Error::class, 'closed', fn () => closed()->name());
throws(Error::class, 'closed', fn () => closed()->close());
throws(Error::class, 'Argument #1 ($shelf) is closed', fn () => library\name_of(closed()));

gives([Error::class, '', 'free Emma on no shelf, close oak'], function () {
    [$shelf, $book] = [Shelf::make('oak'), Book::loose('Emma')];
    $shelf->adopt($book);
    $title = attempt(fn () => $book->title());
    unset($book);
    $before = ledger\take();
    unset($shelf);
    return [$title, $before, ledger\take()];
});

// One fails a pre_assert, and one a later argument's range check.
foreach ([-1, 40000] as $position) {
    gives([ValueError::class, 'Emma'], function () use ($position) {
        $book = Book::loose('Emma');
        return [attempt(fn () => Shelf::make('oak')->adopt($book, $position)), $book->title()];
    });
}

throws(Error::class, 'is a view', fn () => Shelf::make('oak')->catalogue()->discard());
throws(Error::class, 'live children', fn () => [$shelf = Shelf::make('oak'), $shelf->add('Emma'), $shelf->close()]);
throws(Error::class, 'views', fn () => [$shelf = Shelf::make('oak'), $shelf->catalogue(), $shelf->close()]);
throws(Error::class, 'running call', function () {
    $shelf = Shelf::make('oak');
    $shelf->visit(fn () => $shelf->close());
});

notes('free Emma on oak, close oak', function () {
    $shelf = Shelf::make('oak');
    $book = $shelf->add('Emma');
    $book->discard();
    $shelf->catalogue();
    $shelf->close();
});
?>
done
--EXPECT--
done
