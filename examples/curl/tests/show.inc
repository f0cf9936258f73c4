<?php
/** Prints a closure's result, or what it throws. The text of an Error differs between versions, so it is left out. */
function show(Closure $call): void
{
    try {
        echo json_encode($call(), JSON_UNESCAPED_UNICODE | JSON_UNESCAPED_SLASHES | JSON_PRESERVE_ZERO_FRACTION), "\n";
    } catch (Exception $exception) {
        echo $exception::class, " {$exception->getCode()}: {$exception->getMessage()}\n";
    } catch (Error $error) {
        echo $error::class, "\n";
    }
}
