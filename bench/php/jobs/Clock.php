<?php
require_once __DIR__ . '/Meter.php';

/** The processor's time. No job waits, so this is the wall's time less what other processes took in mid-round. */
final class Clock implements Meter
{
    private int $started = 0;
    private int $stopped = 0;

    public function start(): void
    {
        $this->started = self::microseconds();
    }

    public function stop(): void
    {
        $this->stopped = self::microseconds();
    }

    public function cost(): float
    {
        return 1000 * ($this->stopped - $this->started);
    }

    private static function microseconds(): int
    {
        $usage = getrusage();
        $seconds = $usage['ru_utime.tv_sec'] + $usage['ru_stime.tv_sec'];
        return 1_000_000 * $seconds + $usage['ru_utime.tv_usec'] + $usage['ru_stime.tv_usec'];
    }
}
