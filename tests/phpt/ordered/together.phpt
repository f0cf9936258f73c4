--TEST--
The features of ordered bodies hold in combination
--FILE--
<?php
require __DIR__ . '/../checks.inc';

use together\Pot;

gives(20, fn () => together\captured(5));
gives([20, 2], fn () => together\set_in_loop(['other', 'taste', 'other']));
gives([5, 5, 'hé'], fn () => together\wide('héllo'));
gives("a\0bc", fn () => together\bytes(["a\0", 'bc']));
gives(filemtime(__FILE__), fn () => together\modified(__FILE__));
gives(8, fn () => together\pasted());

gives([2.5, [-2.5, -2.5], true, 1.25], fn () => together\sums([1.25, 1.25]));
gives([2, [-2, -2], false, 1.0], fn () => together\sums([1, 1]));
gives([true, false, true, false], fn () => array_map('together\are_same', [['a', 'a'], ['a', 'b'], [1, 1.0], [1, 1.5]]));
gives(0x00ae502812aa7333, fn () => together\scrambled(-1));
gives(2, fn () => together\keys_in_order());
gives(400, fn () => together\bottomless());

$growing = fn () => new class {
    private int $calls = 0;

    public function __toString(): string
    {
        return str_repeat('x', ++$this->calls);
    }
};
gives([1, 1, 1, 1], fn () => together\lengths(fn () => ['text' => $growing()]));

gives([1], fn () => [...Pot::ids()]);
notes('free 3', fn () => Pot::wrapped(fn () => throw new LogicException()));
gives(294, fn () => Pot::make(1)->refill(fn () => fresh('abc')));
throws(Error::class, 'is in use by a running call', fn () => Pot::shown(fn (Pot $pot) => $pot->close()));
throws(ValueError::class, 'null', fn () => Pot::stir_result(fn () => null));
throws(Error::class, 'is only lent to a callback', fn () => Pot::lend(fn (Pot $lent) => Pot::first_id([$lent])->current()));

// A close that is refused changes nothing.
notes('free 6, free 5', function () {
    $pot = Pot::make(5);
    $lid = $pot->lid(6);
    attempt(fn () => $lid->close(999));
    attempt(fn () => $pot->close());
    unset($pot);
});

// The end of a second lender would take the first one's input away.
gives([Error::class, [97, 98], [99]], function () {
    $pot = Pot::make(7);
    $bites = $pot->bites('ab');
    $bites->current();
    return [attempt(fn () => $pot->bites('cd')->current()), [...$bites], [...$pot->bites('c')]];
});
?>
done
--EXPECT--
done
