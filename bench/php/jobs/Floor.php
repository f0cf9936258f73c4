<?php
/** A running program from bench/floor. It waits between rounds, so that it can take turns with the other sides. */
final class Floor
{
    /** @var resource */
    private readonly mixed $process;
    /** @var array<int, resource> */
    private readonly array $pipes;

    /**
     * @param non-empty-list<string|int> $command The program's name and its arguments.
     * @param list<string> $wrapper What to run it under.
     */
    public function __construct(private readonly array $command, private readonly string $checksum, array $wrapper = [])
    {
        $words = [...$wrapper, scratch("floor-$command[0]"), ...array_slice($command, 1)];
        $this->process = proc_open($words, [['pipe', 'r'], ['pipe', 'w']], $pipes) ?: fail("cannot run $words[0]");
        $this->pipes = $pipes;
    }

    public function __destruct()
    {
        proc_close($this->process);
    }

    /** Runs a round, checks its result, and returns its nanoseconds. */
    public function round(): float
    {
        fwrite($this->pipes[0], "\n");
        $line = fgets($this->pipes[1]) ?: fail("the floor {$this->command[0]} has ended");
        [$nanoseconds, $checksum] = explode(' ', rtrim($line, "\n"), 2);
        $checksum === $this->checksum or fail("the floor {$this->command[0]} gave $checksum, not $this->checksum");
        return (float) $nanoseconds;
    }
}
