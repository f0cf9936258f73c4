<?php
// What random_graphs.phpt expects: handles by their numbers, and which must outlive which.

final class Model
{
    /** For each handle, its vertex. An owner has the number of its vertex. */
    public array $vertex = [];
    /** For each handle, those that it was made with. */
    public array $parents = [];
    /** For each view, the handle that it is a view of. */
    public array $viewed = [];
    /** Each is [vertex, handle]. */
    public array $kept = [];
    /** By vertex: the handle in its slot, and one in an array in another, which is only a PHP value. */
    public array $pointed = [], $noted = [];
    public array $closed = [];

    /** The handle that frees this one's vertex. */
    function owner(int $handle): int
    {
        return isset($this->viewed[$handle]) ? $this->owner($this->viewed[$handle]) : $handle;
    }

    /** Those that an owner keeps, for any of its vertices. */
    function held(int $owner): array
    {
        $pairs = [...$this->kept, ...array_map(null, array_keys($this->pointed), $this->pointed)];
        return array_column(array_filter($pairs, fn ($pair) => $this->owner($pair[0]) === $owner && $pair[1] !== $owner), 1);
    }

    function reached(array $work, Closure $next): array
    {
        for ($seen = []; $work;) {
            $handle = array_pop($work);
            if (!in_array($handle, $seen, true)) array_push($work, ...$next($seen[] = $handle));
        }
        return $seen;
    }

    function ancestors(int $handle): array
    {
        return $this->reached([$handle], fn ($handle) => $this->parents[$handle]);
    }

    /** Those that must outlive it directly. A child goes first even if its parent keeps it. */
    function supports(int $handle): array
    {
        return [...$this->parents[$handle], ...array_filter($this->held($handle), fn ($kept) => !in_array($handle, $this->ancestors($kept)))];
    }

    function dependsOn(int $handle, int $other): bool
    {
        return in_array($other, $this->reached([$handle], $this->supports(...)));
    }

    function mayKeep(int $keeper, int $handle): bool
    {
        $owner = $this->owner($keeper);
        return $handle !== $owner && (in_array($owner, $this->ancestors($handle)) || !$this->dependsOn($handle, $owner));
    }

    function mayClose(int $handle): bool
    {
        $needs = fn ($other) => in_array($handle, [...$this->parents[$other], ...$this->held($other)]);
        return !isset($this->viewed[$handle]) && !array_filter(array_keys($this->vertex), $needs);
    }

    /** Null where either answer is safe. */
    function mayGive(int $part, int $to): ?bool
    {
        $owner = $this->owner($to);
        if (isset($this->viewed[$part]) || $part === $owner) return false;
        return $this->dependsOn($owner, $part) || $this->dependsOn($part, $owner) ? null : true;
    }

    function give(int $part, int $to): void
    {
        $owner = $this->owner($to);
        $inherited = array_filter($this->parents[$part], fn ($parent) => $this->owner($parent) !== $owner);
        $this->parents[$owner] = [...array_diff($this->parents[$owner], [$part]), ...$inherited];
        $this->parents[$part][] = $this->viewed[$part] = $to;
    }

    function close(int $handle): void
    {
        $this->forgetVertices(fn ($vertex) => $this->owner($vertex) === $handle);
        [$this->parents[$handle], $this->closed[$handle]] = [[], true];
    }

    /** The owners that are freed once only these handles are in variables. */
    function collect(array $variables): array
    {
        $values = fn ($handle) => array_filter(
            $this->noted,
            fn ($vertex) => $this->owner($vertex) === $handle,
            ARRAY_FILTER_USE_KEY,
        );
        $alive = $this->reached($variables, fn ($handle) => [...$this->parents[$handle], ...$this->held($handle), ...$values($handle)]);
        return array_diff(array_keys($this->vertex), $alive);
    }

    /** A given handle may go, and its vertex stay. */
    function forget(array $handles): void
    {
        $this->forgetVertices(fn ($vertex) => in_array($this->owner($vertex), $handles));
        foreach ($handles as $handle) unset($this->vertex[$handle]);
    }

    private function forgetVertices(Closure $isGone): void
    {
        $this->kept = array_filter($this->kept, fn ($pair) => !$isGone($pair[0]));
        $this->pointed = array_filter($this->pointed, fn ($vertex) => !$isGone($vertex), ARRAY_FILTER_USE_KEY);
        $this->noted = array_filter($this->noted, fn ($vertex) => !$isGone($vertex), ARRAY_FILTER_USE_KEY);
    }
}
