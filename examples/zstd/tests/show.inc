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
