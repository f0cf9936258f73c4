<?php
// What calls.php times, in instructions.
require __DIR__ . '/callgrind.php';
require __DIR__ . '/compare.php';

$total = fn (Closure $loop): float => round(array_sum(instructions_per_pass($loop)));
compare('instructions', $argv[1], fn (array $loops): array => array_map($total, $loops));
