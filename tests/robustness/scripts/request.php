<?php
// One request of many in a process: its health, and then the next scenario.

require_once __DIR__ . '/scenarios.php';

echo "\nRequest: ", health(), "\n";
run_scenario(tally\next());
