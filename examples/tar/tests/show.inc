<?php
/** Prints a closure's result, or what it throws. */
function show(Closure $call): void
{
    try {
        echo json_encode($call()), "\n";
    } catch (Throwable $error) {
        echo $error::class, ": {$error->getMessage()}\n";
    }
}

/** @return array<string, string> */
function contents(tar\Reader $reader): array
{
    $all = [];
    foreach ($reader as $path => $entry) {
        $all[$path] = $reader->read();
    }
    return $all;
}

/** An archive of one large file. */
function sample(): string
{
    $stream = fopen('php://memory', 'w+');
    tar\Writer::toStream($stream)->add('large', str_repeat('x', 50_000))->close();
    return stream_get_contents($stream, null, 0);
}
