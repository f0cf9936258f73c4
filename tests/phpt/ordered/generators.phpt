--TEST--
A body with yield runs as PHP's generators do
--FILE--
<?php
require __DIR__ . '/../checks.inc';

use kitchen\Pot;

/** What a script can see of an iterator when it calls these methods. */
function observed(Iterator $iterator, string ...$methods): array
{
    return array_map(fn (string $method) => attempt(fn () => $iterator->$method()), $methods);
}

function keyed(array $values, callable $fn): Generator
{
    yield 'first';
    foreach ($values as $key => $value) {
        if ($value === null) {
            return;
        }
        yield $key => $fn($value);
    }
    yield 10 => [];
    yield;
}

$look = ['valid', 'key', 'current'];
foreach ([['a' => 1, 5 => 2], [1, null], [1, 0]] as $values) {
    foreach ([['next', ...$look], ['rewind', 'rewind', ...$look, 'next', 'rewind'], array_merge(...array_fill(0, 7, [...$look, 'next']))] as $methods) {
        $inverse = fn (int $number) => 1 / $number;
        gives(observed(keyed($values, $inverse), ...$methods), fn () => observed(generator\keyed($values, $inverse), ...$methods));
    }
}
gives([0 => 'first', 'a' => 'A', 10 => [], 11 => null], fn () => iterator_to_array(generator\keyed(['a' => 'a'], 'strtoupper')));
gives([100, 101], fn () => [...(fn () => yield from Pot::make(1)->counting(2))()]);
throws(TypeError::class, 'valid callback', fn () => generator\keyed([], 'no such function'));
throws(ValueError::class, 'generator\narrowed(): Argument #1 ($n) must be between', fn () => (generator\narrowed(...))(300)->current());
throws(Exception::class, 'already closed', fn () => [$once = generator\narrowed(1), [...$once], [...$once]]);
throws(Exception::class, 'by reference', function () {
    $generator = generator\narrowed(1);
    foreach ($generator as &$value);
});
throws(Error::class, 'already running', function () {
    $generator = generator\keyed([1], function () use (&$generator) {
        $generator->next();
    });
    $generator->next();
});
throws(Error::class, 'clone', fn () => clone generator\narrowed(1));
throws(Exception::class, 'Serialization', fn () => serialize(generator\narrowed(1)));
throws(Error::class, '', fn () => new (generator\narrowed(1)::class)());

// It is lazy, keeps $this alive and in use, and cleans up before that is freed.
notes('free 1', fn () => Pot::make(1)->counting(2));
notes('free 100, free 101, stop 1, free 1', fn () => [...Pot::make(1)->counting(2)]);
notes('free 100, stop 1, free 1', fn () => Pot::make(1)->counting(2)->current());
notes('free 100, undo, stop 1, free 1', function () {
    foreach (Pot::make(1)->counting(2) as $id) {
        throw new LogicException();
    }
});
throws(Error::class, 'in use', fn () => [$pot = Pot::make(1), $counting = $pot->counting(1), $pot->close()]);
gives(null, fn () => [$pot = Pot::make(1), $counting = $pot->counting(1), [...$counting], $pot->close()][3]);
notes('stop 5, free 5', fn () => generator\owning()->current());

// The collector sees its arguments and its locals.
notes('dropped', function () {
    $cycle = new stdClass();
    $cycle->generator = generator\holding(fn () => $cycle);
    $cycle->generator->current();
});
gives([3, 1, 3], function () {
    [$one, $other] = [generator\holding(fn () => 1), generator\holding(fn () => null)];
    return [$one->current(), $other->current(), [$one->next(), $one->current()][1]];
});

// No Fiber suspends in a destructor that a generator runs as it is closed.
throws(FiberError::class, 'Cannot switch fibers', fn () => (new Fiber(function () {
    $holding = generator\holding(fn () => new class {
        public function __destruct()
        {
            Fiber::suspend();
        }
    });
    $holding->current();
    unset($holding);
}))->start());
?>
done
--EXPECT--
done
