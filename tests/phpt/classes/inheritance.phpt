--TEST--
extends, and the constants of classes
--FILE--
<?php
require __DIR__ . '/../checks.inc';

use draw\{Box, Dot, Shape};
use solid\{Blank, Cube};

gives(['MIN' => 1, 'MAX' => 255, '_2X' => 2.0, 'KIND' => 'shape', 'ROOM' => 510], fn () => (new ReflectionClass(Shape::class))->getConstants());
gives(['box', 'box', 255, 'shape', 'box'], fn () => [Box::KIND, Cube::KIND, Cube::MAX, (new Dot)->kind(), (new Cube)->kind()]);

$kind = fn (Shape $shape) => $shape->kind();
gives(['shape', 'box', 'box', 'shape'], fn () => array_map($kind, [new Shape, new Box, new Cube, Blank::make()]));
gives([2, 2, 2, 3, 3], fn () => [draw\id_of($box = new Box(2)), draw\id_of_any($box), $box->baseId(), draw\id_of(new Cube), draw\id_of_any(new Cube)]);
throws(TypeError::class, 'must be of type draw\Box, draw\Shape given', fn () => draw\width_of(new Shape));
gives([Box::class, Box::class, Cube::class], fn () => [Box::asShape()::class, draw\new_shape()::class, solid\shape()::class]);
gives([true, TypeError::class], fn () => [draw\as_box($box = new Box) === $box, attempt(fn () => draw\as_box(new Dot))]);
gives([true, true], fn () => [($dot = new Dot)->itself() === $dot, ($cube = new Cube)->itself() === $cube]);
gives([2, 0, 4], fn () => [count($list = new ('draw\List')), $list[0], iterator_count($list)]);

// The parent's `free` is the default.
notes('shape 1', fn () => new Box);
notes('shape 7', fn () => new Dot(7));
notes('shape 4', fn () => Blank::make());
notes('cube 3, named', fn () => new Cube(fresh('named')));

foreach (['close', 'closeInOrder'] as $close) {
    notes('shape 1, done', fn () => [($box = new Box)->$close(), rust\note('done')]);
    throws(Error::class, 'has its struct in the object', fn () => (new Cube)->$close());
}

// A constructor serves only the classes for the C type that it makes.
throws(Error::class, 'Cannot directly construct solid\Blank', fn () => new Blank);
throws(Error::class, 'uncloneable', fn () => clone new Cube);
throws(Error::class, 'Cannot construct', fn () => (new ReflectionMethod(Shape::class, '__construct'))->invoke(new Box));
throws(ReflectionException::class, 'final', fn () => (new ReflectionClass(Shape::class))->newInstanceWithoutConstructor());

// Each class has its own slots and C state.
gives([true, 2, 9, 'note', [1, 'name', 4], 0], function () {
    ($cube = new Cube(fresh('name')))->onAsk(fn ($from) => $from instanceof Cube);
    [$cube->secret, $cube->note, $cube->width] = [9, fresh('note'), 4];
    return [$cube->ask() && $cube->view()->ask(), $cube->asked(), $cube->serial(), $cube->note, $cube->turn(), $cube->depth];
});
gives(7, fn () => draw\view_as_box($shape = new Shape)->onAsk(fn () => 7) ?? $shape->ask());
notes('cube 3, no name', fn () => ($cube = new Cube)->onAsk(fn () => $cube));
gives([Shape::class, Box::class], fn () => [(new ReflectionMethod(Box::class, 'kind'))->getPrototype()->class, get_parent_class(new Cube)]);
?>
done
--EXPECT--
done
