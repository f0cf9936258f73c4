--TEST--
A Fiber cannot be suspended inside a callback
--FILE--
<?php
require __DIR__ . '/../checks.inc';

throws(FiberError::class, 'Cannot switch fibers', fn () => (new Fiber(fn () => calls\sum(1, fn () => Fiber::suspend())))->start());

gives([6, 1], function () {
    $fiber = new Fiber(function () {
        Fiber::suspend(calls\sum(4, 'abs'));
        return calls\sum(2, 'abs');
    });
    $first = $fiber->start();
    $fiber->resume();
    return [$first, $fiber->getReturn()];
});
?>
done
--EXPECT--
done
