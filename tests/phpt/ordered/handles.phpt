--TEST--
Handles are made, taken and kept from script code in an ordered body
--FILE--
<?php
require __DIR__ . '/../checks.inc';

use kitchen\Pot;

function running(Closure $action): Stringable
{
    return new class ($action) {
        public function __construct(private Closure $action)
        {
        }

        public function __toString(): string
        {
            return (string) ($this->action)();
        }
    };
}

notes('free 1', fn () => Pot::make(1));
notes('free 1', fn () => Pot::make(1, fn () => throw new LogicException()));
notes('free 1, free 2', fn () => Pot::pair(1));
notes('free 2, free 1', fn () => Pot::pair(PHP_INT_MAX));
gives(true, fn () => ($pot = Pot::make(1))->itself() === $pot);

// The defer after a call is in place before its callback's failure is raised.
notes('used, free 4', fn () => Pot::after(fn () => 4));
notes('free 0', fn () => Pot::after(fn () => throw new LogicException()));

notes('free 1, closed', fn () => Pot::make(1)->close());
notes('free 2, free 1', fn () => ($pot = Pot::make(1))->closeWith($pot->lid(2)));
throws(Error::class, 'live children', fn () => [$pot = Pot::make(1), $lid = $pot->lid(2), $pot->close()]);
gives('beans', fn () => [$pot = Pot::make(1)->label(fresh('beans'))->moved(), fresh('XXXXX'), $pot->input()][2]);
gives(3, fn () => kitchen\close_all([Pot::make(1), Pot::make(2)]));
throws(Error::class, 'is closed', fn () => kitchen\close_all([$pot = Pot::make(1), $pot]));
throws(TypeError::class, 'must be of type handle', fn () => kitchen\close_all([null]));

// A field points to an argument only during the call.
gives([3, null], fn () => [($pot = Pot::make(1))->eat(fresh("\1\0\2")), $pot->input()]);
gives(null, fn () => [$pot = Pot::make(1), attempt(fn () => $pot->eat('food', fn () => throw new LogicException())), $pot->input()][2]);
throws(Error::class, 'in use', fn () => ($pot = Pot::make(1))->eat('food', fn () => $pot->close()));

// What a conversion or a destructor runs cannot use the call's handles.
gives(6, fn () => Pot::make(2)->measure([running(fn () => 'abc')]));
throws(Error::class, 'in use by a running call', fn () => ($pot = Pot::make(2))->measure([running(fn () => $pot->id())]));
throws(FiberError::class, '', fn () => (new Fiber(fn () => Pot::make(2)->measure([running(fn () => Fiber::suspend())])))->start());
gives('3', fn () => local\joined([running(fn () => Pot::make(3)->id())]));
gives([2, [Error::class, 2]], function () {
    [$pot, $seen] = [Pot::make(2), new ArrayObject()];
    $make = fn () => new class ($pot, $seen) {
        public function __construct(private Pot $pot, private ArrayObject $seen)
        {
        }

        public function __destruct()
        {
            $this->seen[] = attempt($this->pot->id(...));
        }
    };
    return [$pot->discard($make), $seen->getArrayCopy()];
});
?>
done
--EXPECT--
done
