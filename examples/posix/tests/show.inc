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

/** Moves into an empty folder, which is removed at the end. */
function enter_scratch_folder(): void
{
    $folder = sys_get_temp_dir() . '/psi-example-' . bin2hex(random_bytes(8));
    mkdir($folder);
    chdir($folder);
    register_shutdown_function(fn () => exec('rm -r ' . escapeshellarg($folder)));
}

/** The code of the posix\Error that a closure throws. */
function errno_of(Closure $call): ?int
{
    try {
        $call();
        return null;
    } catch (posix\Error $error) {
        return $error->getCode();
    }
}
