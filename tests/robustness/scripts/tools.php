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

/** A stream wrapper. Its one action is in the context. */
final class Acting
{
    public mixed $context;

    public static function open(Closure $action): mixed
    {
        in_array('acting', stream_get_wrappers()) || stream_wrapper_register('acting', self::class);
        return fopen('acting://', 'r+', context: stream_context_create(['acting' => ['action' => $action]]));
    }

    public function __call(string $method, array $arguments): mixed
    {
        $acts = in_array($method, ['stream_read', 'stream_write']);
        return $acts ? stream_context_get_options($this->context)['acting']['action']() : true;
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

/** A wrapper whose stream acts as it is closed. Unlike in a destructor, PHP itself blocks no Fibers there. */
final class OnClose
{
    public mixed $context;
    private Closure $action;

    public static function open(Closure $action): mixed
    {
        in_array('closing', stream_get_wrappers()) || stream_wrapper_register('closing', self::class);
        return fopen('closing://', 'r', context: stream_context_create(['closing' => ['action' => $action]]));
    }

    public function stream_open(): bool
    {
        $this->action = stream_context_get_options($this->context)['closing']['action'];
        return true;
    }

    public function stream_close(): void
    {
        ($this->action)();
    }
}

/** A socket with unread bytes in its buffer, of which PHP warns when it is asked for the descriptor. */
function half_read(): mixed
{
    [$near, $far] = stream_socket_pair(STREAM_PF_UNIX, STREAM_SOCK_STREAM, 0);
    fwrite($far, 'abc');
    fread($near, 1);
    return $near;
}
