<?php
// Each request has a little more memory than the one before, so that in turn every allocation is the one that fails.

use shown\{Bytes, Shelf};
use state\Line;
use work\Pool;

require_once __DIR__ . '/scenarios.php';

function ordered_bodies(): void
{
    $pool = steps\run(-1, 'time', [1.5, 2], $all);
    foreach (steps\names($pool) as $position => $name) {
        $GLOBALS['suspended'] = steps\names($pool);
        $GLOBALS['suspended']->next();
    }
}

function objects_with_state(): void
{
    // PHP 8.1 crashes by itself if memory runs out while it makes a closure that captures, as a nested `fn` does.
    $line = new Line('first', function ($line) {
        return $line->listen(fn ($event, $from) => $from->hold([$event]) ?? 0);
    });
    $line->emit('event');
    $line->keep($copy = clone $line);
    $line->release($copy->itself());
    $line->hold($copy);
    state\remember(new Line('remembered'));
    $line->listen(null)->close();
}

function classes(): void
{
    $shelf = new Shelf(fn () => 1);
    $shelf->name = 123;
    json_encode([get_object_vars($shelf), [...$shelf], $shelf[0], count($shelf)]);
    foreach (clone Bytes::fromArray([1, 2])->slice(1, 1) as $byte) {
        $GLOBALS['kept'] = new Bytes($byte);
    }
}

function a_bit_of_everything(): void
{
    $pool = listening(fn ($event) => strlen(any\copy("heard $event")));
    $child = $pool->child('child', Pool::make('other'))->view();
    work\visit(['where' => $child, 'who' => 1234]);
    $pool->emit('event');
    any\split(fresh('head and tail'), $tail);
    any\record(['name' => 1.5, 'pair' => [1, '2']]);
    any\sum(fn () => strlen(any\joined([1, 2.5, work\filled(100)])));
    any\shout(['one', 2]);
    work\lend(fn ($ring) => $ring->next()->next());
    work\broadcast_in_free(work\filled(300));
    try {
        work\fail('on purpose');
    } catch (work\Failure) {
    }
}

echo "\nRequest: ", health(), "\n";
gc_collect_cycles();
$room = tally\next() * (int) getenv('STEP');
$ballast = str_repeat('x', ini_get('memory_limit') - memory_get_usage() - $room - 128);
getenv('WORKLOAD')();
echo "Survived\n";
