--TEST--
An object is a handle that is never freed, and that knows its C type
--FILE--
<?php
require __DIR__ . '/../checks.inc';

function released(object $handle, Closure $use): mixed
{
    try {
        return $use($handle);
    } finally {
        bare\release($handle);
    }
}

gives('oak', fn () => released(bare\shelf('oak'), fn ($shelf) => bare\shelf_name($shelf)));
gives([null, 'no shelf'], fn () => [bare\shelf(''), bare\shelf_name(null)]);
gives('oak', fn () => bare\shelf_name(library\Shelf::make('oak')));

$message = 'Argument #1 ($shelf) must be a handle to %sshelf *, a handle to book * given';
throws(TypeError::class, $message, fn () => released(bare\book('Emma'), fn ($book) => bare\shelf_name($book)));
throws(TypeError::class, $message, fn () => bare\shelf_name(library\Book::loose('Emma')));
throws(TypeError::class, 'stdClass given', fn () => bare\address(new stdClass));
throws(TypeError::class, 'must be of type ?library\Shelf', fn () => released(bare\shelf('oak'), fn ($shelf) => library\name_of($shelf)));

// void * matches all, in both directions.
gives(true, fn () => released(bare\book('Emma'), fn ($book) => bare\address($book) !== 0));
gives('', fn () => released(bare\memory(), fn ($memory) => bare\shelf_name($memory)));

throws(Error::class, 'closed', fn () => released(bare\memory(), fn ($memory) => bare\release($memory)));

// Dropping it frees nothing, although a class knows how to free a book.
gives([1, ''], function () {
    bare\book('Emma');
    return released(bare\newest_book(), fn () => [ledger\live(), ledger\take()]);
});
?>
done
--EXPECT--
done
