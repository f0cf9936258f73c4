--TEST--
A check follows each call, and nothing leaks when it throws
--FILE--
<?php
namespace depot;

require __DIR__ . '/../checks.inc';

gives(-1, fn () => depot_compare(1, 2));
throws(Error::class, 'bad divisor', fn () => depot_divide(1, 0));
throws(Error::class, 'bad divisor', fn () => \written\long('#1', 0));
gives([-3, 5], fn () => \written\unchecked(0));
gives(-3, fn () => \written\unchecked_short(0));
$code = function (\Closure $call): int {
    try {
        return $call();
    } catch (Error $error) {
        return $error->getCode();
    }
};
gives([13, 2], fn () => [$code(fn () => depot_set_errno(13)), $code(fn () => \written\errno(2))]);

throws(Error::class, 'no path', fn () => depot_open(''));
throws(Error::class, 'no path', fn () => \written\open(''));
throws(Error::class, 'weightless', fn () => Crate::new(-1));
notes('break seal', fn () => Seal::new(-1));
notes('break seal', fn () => Seal::new(0));
notes('void stamp', fn () => Stamp::new(-1));
notes('void stamp', fn () => Stamp::new(0));
notes('drop 2, drop 1, drop 5, close', fn () => [$home = depot_open('x'), depot_adopt($home, Crate::new(5)), Crate::pair($home)]);

// The callable's own failure comes first.
throws(Error::class, 'stopped', fn () => depot_each_id(fn () => 1));
throws(\LogicException::class, 'mine', fn () => \written\visit(fn () => throw new \LogicException('mine')));

throws(\Error::class, 'Maximum call stack size', fn () => fail_for_ever());
?>
done
--EXPECT--
done
