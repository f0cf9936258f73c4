--TEST--
Memory stays flat over a million calls
--FILE--
<?php
$term = fn (int $index) => (string) ($index & 1);
calls\sum(10, $term);
$before = memory_get_usage();

$invocations = calls\sum(1_000_000, $term);
for ($calls = 0, $i = 0; $i < 1_000_000; $i++) {
    $calls += calls\sum(1, fn () => $i & 1);
}
var_dump($invocations, $calls, memory_get_usage() - $before < 10_000);
--EXPECT--
int(500000)
int(500000)
bool(true)
