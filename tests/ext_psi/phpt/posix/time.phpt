--TEST--
Structs of time in both directions, and a global array
--FILE--
<?php
require __DIR__ . '/../checks.inc';
gives([0, true, ['tz_dsttime']], fn () => [clock\now($time, $zone), abs($time['tv_sec'] - time()) < 60, array_keys($zone)]);
gives(['tm_year' => 70, 'tm_mon' => 1, 'tm_mday' => 2], fn () => clock\split(32 * 86400));
gives([], fn () => clock\split(PHP_INT_MAX));
gives([10, '1970-02-02'], fn () => [clock\format('%F', clock\split(32 * 86400), $text), $text]);
throws(TypeError::class, 'must be of type array, null given', fn () => clock\format('%F', null, $text));
putenv('TZ=AAA3BBB');
gives([null, ['AAA', 'BBB']], fn () => [clock\read_zone(), clock\zone_names()]);
echo "done";
--EXPECT--
done
