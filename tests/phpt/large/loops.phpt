--TEST--
A long loop takes constant memory, and appending takes linear time
--INI--
memory_limit=8M
--FILE--
<?php
require __DIR__ . '/../checks.inc';

// Either would pass the limit, or take hours, if it copied or kept anything in each pass.
$passes = getenv('USE_ZEND_ALLOC') === '0' ? 100_000 : 10_000_000;
var_dump(long_run\count($passes) === 2 * $passes, memory_get_peak_usage() < 2 << 20);
ini_set('memory_limit', '1G');
$passes = intdiv($passes, 3);
var_dump(long_run\built($passes) === [2 * $passes, 3 * $passes - 1]);
var_dump(long_run\inspected($passes) === [$passes + 1, $passes]);
var_dump(count(local\grouped(array_fill(0, $passes, 'a'))[1]) === $passes);
--EXPECT--
bool(true)
bool(true)
bool(true)
bool(true)
bool(true)
