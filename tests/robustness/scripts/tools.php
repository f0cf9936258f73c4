<?php
// Values that run code at the moments when the extension touches them.

use work\Pool;

final class Text
{
    public function __construct(private Closure $action)
    {
    }

    public function __toString(): string
    {
        return (string) (($this->action)() ?? 'text');
    }
}

final class OnDestruct
{
    public function __construct(private Closure $action)
    {
    }

    public function __destruct()
    {
        ($this->action)();
    }
}

function listening(callable $listener): Pool
{
    $pool = Pool::make('listening');
    $pool->listen($listener);
    return $pool;
}

/** A string on the heap that nobody else has. */
function fresh(string $text): string
{
    return strrev(strrev($text));
}

function show(Closure $call): void
{
    try {
        echo json_encode($call()), "\n";
    } catch (Throwable $thrown) {
        echo $thrown::class, ': ', $thrown->getMessage(), "\n";
    }
}
