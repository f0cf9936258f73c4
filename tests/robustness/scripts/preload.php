<?php
// Runs once, in php-fpm's master, and uses the extension there.

require_once __DIR__ . '/scenarios.php';

final class PreloadedFailure extends work\Failure
{
    public const ANSWER = work\ANSWER;
}

function preloaded_name(work\Pool $pool): string
{
    return $pool->name() . ' ' . PreloadedFailure::ANSWER;
}

$left_for_the_shutdown = listening(fn () => 0)->child(health());
