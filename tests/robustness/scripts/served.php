<?php
// What php-fpm serves. It includes nothing: preload.php has.

echo "\nRequest: ", health(), "\n";
if (is_numeric($_SERVER['QUERY_STRING'])) {
    run_scenario((int) $_SERVER['QUERY_STRING']);
} else if ($_SERVER['QUERY_STRING'] === 'memory') {
    preg_match('/RssAnon:\s*(\d+)/', file_get_contents('/proc/self/status'), $resident);
    echo getmypid(), ' ', tally\heap(), ' ', $resident[1] * 1024;
} else {
    $pool = listening(fn () => 0)->child('served');
    echo preloaded_name($pool->view()), ' ', json_encode(any\record(['name' => any\joined(any\shout([1, 2]))]));
}
