<?php
/** Prints the jobs' costs as they come, and how psi compares with the fastest of PHP's own extensions. */
final class Table
{
    private const SIDES = ['floor', 'psi', 'own', 'PDO', 'own-floor', 'FFI'];

    /** @var array<string, ?float> By job, for those that PHP has an extension for. Null if there is no ratio. */
    private array $overheads = [];
    /** @var list<string> */
    private array $notes = [];

    public function __construct(string $unit, private readonly int $decimals)
    {
        echo flavour(), "\n";
        row($unit, ...[...self::SIDES, 'psi/own', 'overhead']);
    }

    /**
     * @param array<string, float> $costs By side.
     * @param array<string, float> $noise How far each may be off.
     */
    public function add(string $job, array $costs, array $noise = []): void
    {
        $cells = array_map(fn (string $side): ?string => $this->figure($costs[$side] ?? null), self::SIDES);
        $owns = array_intersect_key($costs, array_flip(['own', 'PDO']));
        if ($owns === []) {
            row($job, ...[...$cells, null, null]);
            return;
        }
        $own = array_search(min($owns), $owns, true);
        $ours = $this->excess($job, 'psi', 'floor', $costs, $noise);
        $theirs = $this->excess($job, $own, isset($costs['own-floor']) ? 'own-floor' : 'floor', $costs, $noise);
        $this->overheads[$job] = $ours > 0 && $theirs > 0 ? $ours / $theirs : null;
        row($job, ...[...$cells, $costs['psi'] / $costs[$own], $this->overheads[$job] ?? 'no ratio']);
    }

    public function finish(): void
    {
        $ratios = array_filter($this->overheads);
        if ($ratios !== []) {
            $label = sprintf('geometric mean, %d of %d', count($ratios), count($this->overheads));
            row($label, ...[...array_fill(0, count(self::SIDES) + 1, ''), geometric_mean($ratios)]);
        }
        echo "\nA floor is a C program. `own` is PHP's extension, which for SQLite is the SQLite3 class.\n";
        echo "`overhead` is (psi - floor) / (own - its floor). Both ratios take PDO where that is faster.\n";
        echo implode($this->notes);
    }

    /**
     * A side's cost above its floor, with a note if that cannot be trusted.
     *
     * @param array<string, float> $costs
     * @param array<string, float> $noise
     */
    private function excess(string $job, string $side, string $floor, array $costs, array $noise): float
    {
        [$excess, $doubt] = [$costs[$side] - $costs[$floor], ($noise[$side] ?? 0) + ($noise[$floor] ?? 0)];
        $fact = "$job: $side - $floor is {$this->figure($excess)}";
        if ($excess <= 0) {
            $this->notes[] = "$fact, which is not positive, so the job has no ratio and is not in the mean.\n";
        } elseif ($excess < 2 * $doubt) {
            $this->notes[] = "$fact, give or take {$this->figure($doubt)}, so its ratio is mostly noise.\n";
        }
        return $excess;
    }

    private function figure(?float $cost): ?string
    {
        return $cost === null ? null : number_format($cost, $this->decimals);
    }
}
