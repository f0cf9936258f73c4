--TEST--
A class is final, and only an impl makes one
--FILE--
<?php
require __DIR__ . '/../checks.inc';

use library\{Book, Shelf};

gives(['oak', 'Emma', 'oak'], fn () => [Shelf::open('oak')->name(), ($book = Shelf::make('oak')->add('Emma'))->title(), $book->home()]);
gives(['oak', 'no shelf'], fn () => [library\name_of(library\shelf_or_false('oak')), library\name_of(null)]);
gives([0, 'oak'], fn () => [library\open_into('oak', $shelf), $shelf->name()]);
gives(true, fn () => (new ReflectionClass(Shelf::class))->isFinal());

throws(Error::class, 'Cannot directly construct library\Shelf', fn () => new Shelf);
throws(Error::class, 'uncloneable', fn () => clone Shelf::make('oak'));
throws(Exception::class, 'is not allowed', fn () => serialize(Shelf::make('oak')));
throws(Exception::class, 'is not allowed', fn () => unserialize('O:13:"library\Shelf":0:{}'));
throws(ReflectionException::class, 'final', fn () => (new ReflectionClass(Shelf::class))->newInstanceWithoutConstructor());
throws(Error::class, 'dynamic property', fn () => Shelf::make('oak')->colour = 'red');
throws(Error::class, 'statically', fn () => Shelf::name());

$message = 'Argument #1 ($shelf) must be of type ?library\Shelf, library\Book given';
throws(TypeError::class, $message, fn () => library\name_of(Book::loose('Emma')));
throws(TypeError::class, 'must be of type library\Shelf, stdClass given', fn () => Shelf::make('oak')->share(new stdClass));
?>
done
--EXPECT--
done
