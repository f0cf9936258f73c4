<?php
// One request of many that use the same persistent objects. Most die half way, in a callback of C's.

use state\Shared;

require_once __DIR__ . '/scenarios.php';

$shared = Shared::open('main');
$shared->friend() ?? $shared->befriend(Shared::open('friend'));
$unheard = $shared->emit('before');
echo "\nRequest: ", json_encode([getmypid(), tally\next() + 1, $use = $shared->use(), $shared->friend()->use(), $unheard]), "\n";

// C points to this string, which ends with the request.
$use === 1 ? Shared::open('evicted')->setFarewell(fresh('')) : null;

$faults = [...array_values(faults()), fn () => 0];
$shared->listen($faults[$use % count($faults)]);
$shared->emit('now');
