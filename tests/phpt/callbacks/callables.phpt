--TEST--
Any callable works, and calls may nest and recurse
--FILE--
<?php
require __DIR__ . '/../checks.inc';

class Terms
{
    public static function twice(int $index): int { return 2 * $index; }
    public function __invoke(int $index): int { return 3 * $index; }
    public function __call(string $name, array $arguments): int { return strlen($name); }
    public static function __callStatic(string $name, array $arguments): int { return $arguments[0]; }
    public function privately(): int { return calls\sum(4, [$this, 'hidden']); }
    private function hidden(): int { return 5; }
}

gives([0, 6, 6, 6], fn () => [calls\sum(0, 'abs'), calls\sum(4, 'abs'), calls\sum(4, abs(...)), calls\sum(4, fn ($i) => $i)]);
gives([12, 12, 18], fn () => [calls\sum(4, 'Terms::twice'), calls\sum(4, [Terms::class, 'twice']), calls\sum(4, new Terms)]);
gives([12, 6, 20], fn () => [calls\sum(4, [new Terms, 'abc']), calls\sum(4, 'Terms::any'), (new Terms)->privately()]);
gives([0, 6], fn () => [calls\sum(0, [new Terms, 'never']), calls\sum(4, 'num\int32')]);
gives([-1, 9], fn () => [calls\if_any(null), calls\if_any(fn () => 9)]);
gives(30, fn () => calls\both(fn ($value) => $value + 1, fn ($value) => $value * 10, 2));
gives(4, function () {
    calls\sum(4, function () use (&$count) { $count++; });
    return $count;
});

function subsets(int $size): int
{
    return 1 + calls\sum($size, 'subsets');
}
gives(64, fn () => subsets(6));
gives(4, fn () => calls\sum(4, fn ($i) => calls\sum($i, fn ($j) => $j)));

// The call holds on to the callable.
gives(3, function () {
    $term = function () use (&$term) { $term = null; return 1; };
    return calls\sum(3, $term);
});
?>
done
--EXPECT--
done
