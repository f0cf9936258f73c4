<?php
// Runs once, in php-fpm's master, and uses the extension there.

require_once __DIR__ . '/scenarios.php';

final class PreloadedFailure extends work\Failure
{
    public const ANSWER = work\ANSWER;
    public const MOOD = shown\Mood::Quiet;
}

function preloaded_name(work\Pool $pool): string
{
    $shelf = new shown\Shelf(fn () => count(new shown\Bytes(2)));
    return implode(' ', [$pool->name(), PreloadedFailure::ANSWER, PreloadedFailure::MOOD->name, $shelf->mood->name, $shelf::NAME, $shelf[0]]);
}

preloaded_name(work\Pool::make('used while preloading'));
$left_for_the_shutdown = listening(fn () => 0)->child(health());
