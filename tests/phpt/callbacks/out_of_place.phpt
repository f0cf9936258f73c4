--TEST--
From another thread, or after the call, a callback gives its else value without touching PHP
--FILE--
<?php
require __DIR__ . '/../checks.inc';

throws(Error::class, 'thread', fn () => calls\in_thread(fn () => print 'ran'));
notes('thread got 3', fn () => calls\in_thread(fn () => print 'ran'));
gives(6, fn () => calls\sum(4, 'abs'));

gives([null, 4], fn () => [calls\later(fn () => print 'ran'), calls\now()]);

// A stale pointer that is used during a later call of the same impl reaches that call's callable.
gives([0, 2], fn () => [calls\stale(fn () => 1, true), calls\stale(fn () => 2, false)]);
?>
done
--EXPECT--
done
