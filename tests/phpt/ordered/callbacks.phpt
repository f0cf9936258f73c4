--TEST--
A callback with an ordered body uses the locals around it
--FILE--
<?php
require __DIR__ . '/../checks.inc';

use kitchen\Pot;

gives([40, 3, [1, 2, 1]], fn () => Pot::make(1)->stir(2));
gives([0, 0, []], fn () => Pot::make(1)->stir(0));
gives([20, 2, ['a', 'a']], fn () => Pot::make(1)->stir(1, fn () => 'a'));
throws(LogicException::class, '', fn () => Pot::make(1)->stir(2, fn () => throw new LogicException()));
gives([20, 2, [[20, 2, [1, 1]], [20, 2, [1, 1]]]], fn () => Pot::make(1)->stir(1, fn () => Pot::make(2)->stir(1)));

// After its body has ended, C gets the else value.
gives(-1, fn () => [$pot = Pot::make(1), $pot->stir(1), $pot->stirAgain()][2]);

gives(15, function () {
    $pot = Pot::make(5);
    $pot->onTaste(fn (Pot $same, int $spoon) => $same->id() * $spoon);
    return $pot->spoons(2);
});
throws(kitchen\Burnt::class, 'too many', fn () => [$pot = Pot::make(5), $pot->onTaste(fn () => 1), $pot->spoons(4)]);

gives(9, fn () => kitchen\lend(fn (Pot $lent) => $lent->id()));
throws(Error::class, 'is closed', function () {
    kitchen\lend(function (Pot $lent) use (&$kept) {
        $kept = $lent;
    });
    $kept->id();
});
throws(Error::class, 'only lent', fn () => kitchen\lend(fn (Pot $lent) => $lent->counting(1)));

gives(6, function () {
    $pieces = ["\1\0", "\2\0", "\0\3", ''];
    return kitchen\gather(function () use (&$pieces) {
        return fresh(array_shift($pieces));
    });
});
gives([0, 1, 10, 11], fn () => kitchen\grid(2));

// A private function's argument outlasts the variable that a callback assigns.
gives('text 1', fn () => kitchen\Pot::make(1)->outlasting());
?>
done
--EXPECT--
done
