--TEST--
Clocks run forward, and the calendar agrees with PHP's
--FILE--
<?php
require __DIR__ . '/show.inc';

$before = posix\clock_gettime(posix\CLOCK_MONOTONIC);
posix\nanosleep(['tv_nsec' => 1000]);
show(fn () => [array_keys($before), posix\clock_gettime(posix\CLOCK_MONOTONIC) > $before]);
show(fn () => errno_of(fn () => posix\clock_gettime(12345)) === posix\EINVAL);
show(fn () => errno_of(fn () => posix\nanosleep(['tv_nsec' => -1])) === posix\EINVAL);
show(fn () => posix\nanosleep(['seconds' => 1]));

show(fn () => posix\gmtime(951_827_696));
show(fn () => array_map(fn (int $time) => posix\timegm(posix\gmtime($time)), [-1, 0, 1 << 40]));
show(fn () => posix\timegm(['tm_year' => 124, 'tm_mon' => 1, 'tm_mday' => 30]) === gmmktime(0, 0, 0, 3, 1, 2024));
show(fn () => errno_of(fn () => posix\gmtime(PHP_INT_MAX)) === posix\EOVERFLOW);
show(fn () => posix\timegm(['tm_year' => 1 << 40]));
--EXPECT--
[["tv_sec","tv_nsec"],true]
true
true
ValueError
{"tm_year":100,"tm_mon":1,"tm_mday":29,"tm_hour":12,"tm_min":34,"tm_sec":56,"tm_wday":2,"tm_yday":59}
[-1,0,1099511627776]
true
true
ValueError
