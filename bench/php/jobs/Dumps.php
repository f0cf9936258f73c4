<?php
require_once __DIR__ . '/Meter.php';

/** Follows the dumps of a process under callgrind, which writes one whenever getloadavg is called. */
final class Dumps implements Meter
{
    private int $written = 0;

    /** @param string $path The process's `--callgrind-out-file`. */
    public function __construct(private readonly string $path)
    {
    }

    public function start(): void
    {
        sys_getloadavg();
    }

    public function stop(): void
    {
        sys_getloadavg();
    }

    /** Call it once after each round, whose two dumps have the set-up and the job. */
    public function cost(): float
    {
        unlink("$this->path." . ++$this->written);
        $file = "$this->path." . ++$this->written;
        preg_match('/^summary: (\d+)/m', file_get_contents($file), $match) or fail("$file has no summary");
        rename($file, "$this->path.last");
        return (float) $match[1];
    }

    public function keepLast(string $path): void
    {
        // A call that began before the dump has a count of 0, and callgrind_annotate then bills its caller for it.
        file_put_contents($path, str_replace("\ncalls=0 ", "\ncalls=1 ", file_get_contents("$this->path.last")));
    }
}
