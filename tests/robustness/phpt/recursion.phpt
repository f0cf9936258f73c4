--TEST--
Runaway recursion through C throws before the stack ends
--INI--
memory_limit=512M
--FILE--
<?php
require __DIR__ . '/../scripts/tools.php';

function by_calling_again(): string
{
    return any\sum('by_calling_again');
}

function by_the_running_callback(): string
{
    return any\sum(fn () => work\again());
}

function by_a_kept_callback(): int
{
    $pool = work\Pool::make('echoing');
    $pool->listen(fn ($event) => $pool->emit($event));
    return $pool->emit('echo');
}

function without_any_php_code(): int
{
    $pool = work\Pool::make('echoing');
    $pool->listen([$pool, 'emit']);
    return $pool->emit('echo');
}

function by_a_slot(string $method = 'once'): void
{
    $node = new edge\Node;
    $node->watch(fn () => $node->$method());
    $node->$method();
}

function by_a_slot_in_short(): void
{
    by_a_slot('onceInShort');
}

$ways = ['by_calling_again', 'by_the_running_callback', 'by_a_kept_callback', 'without_any_php_code'];
foreach ([...$ways, 'by_a_slot', 'by_a_slot_in_short'] as $recurse) {
    show($recurse(...));
    (new Fiber(show(...)))->start($recurse(...));
}
gc_collect_cycles();
printf("%d live, %d frames\n", tally\live(), tally\frames());
?>
--EXPECTF--
Error: Maximum call stack size%sInfinite recursion?
Error: Maximum call stack size%sInfinite recursion?
Error: Maximum call stack size%sInfinite recursion?
Error: Maximum call stack size%sInfinite recursion?
Error: Maximum call stack size%sInfinite recursion?
Error: Maximum call stack size%sInfinite recursion?
Error: Maximum call stack size%sInfinite recursion?
Error: Maximum call stack size%sInfinite recursion?
Error: Maximum call stack size%sInfinite recursion?
Error: Maximum call stack size%sInfinite recursion?
Error: Maximum call stack size%sInfinite recursion?
Error: Maximum call stack size%sInfinite recursion?
0 live, 0 frames
