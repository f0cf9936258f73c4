<?php
/** Measures the part of a round that is the job, in nanoseconds or in instructions. */
interface Meter
{
    public function start(): void;

    public function stop(): void;

    /** What the last round cost. */
    public function cost(): float;
}
