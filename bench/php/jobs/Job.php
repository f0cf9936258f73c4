<?php
require_once __DIR__ . '/Meter.php';

/** The same work through each binding of a library, and through none. */
final class Job
{
    /** @var array<string, Closure(Meter): mixed> */
    public readonly array $sides;

    /**
     * @param array<string, ?Closure(Meter): mixed> $sides A round of `psi`, `own`, `PDO` and `FFI`, if PHP has it.
     * @param mixed $expected What each of them returns.
     * @param array<string, non-empty-list<string|int>> $floors The commands of `floor` and, if it differs, `own-floor`.
     * @param string $checksum What each of those prints.
     * @param int $seconds How long to time it for.
     * @param int $parts How many rounds make the job. Short rounds are more likely to run undisturbed.
     */
    public function __construct(
        array $sides,
        private readonly mixed $expected,
        public readonly array $floors,
        public readonly string $checksum,
        public readonly int $seconds,
        public readonly int $parts = 1,
    ) {
        $this->sides = array_filter($sides);
    }

    /** Runs a round of a side, checks its result, and returns its cost. */
    public function round(string $side, Meter $meter): float
    {
        $this->sides[$side]($meter) === $this->expected or fail("the side `$side` gave a wrong result");
        return $meter->cost();
    }
}
