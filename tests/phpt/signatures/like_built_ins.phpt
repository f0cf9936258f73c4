--TEST--
Whatever a built-in accepts, deprecates or refuses, with whatever words, so does an impl
--FILE--
<?php
require __DIR__ . '/../checks.inc';

/** A closure around a direct call, which alone can be frameless. It is in a file, for opcache to see it. */
function caller(string $function, int $strict, array $keys): Closure
{
    static $callers = [];
    $arguments = implode(', ', array_map(fn ($key) => is_int($key) ? "\$a[$key]" : "$key: \$a['$key']", $keys));
    $source = "<?php declare(strict_types=$strict); return static fn (array \$a) => \\$function($arguments);";
    if (!isset($callers[$source])) {
        file_put_contents($file = tempnam(sys_get_temp_dir(), 'psi'), $source);
        $callers[$source] = require $file;
        unlink($file);
    }
    return $callers[$source];
}

$stringable = new class { public function __toString(): string { return '16'; } };
$values = [
    4, -1, PHP_INT_MAX, 4.0, 4.5, -0.0, NAN, INF, 1e30, '4', ' 4', '4 ', '4x', '4.5', '1e2', '0', '', 'x', "a\0b", 'abs',
    true, false, null, [], [1, 2], new stdClass, $stringable, STDIN, fn () => 1, ['no', 'method'],
];
$accepted = fn () => 'accepted';

// A valid call, and what makes the built-in's result and ours comparable.
$cases = [
    'like\dechex' => [[1]],
    'like\sqrt' => [[1.0]],
    'like\atan2' => [[1.0, 2.0]],
    'like\crc32' => [['a']],
    'like\microtime' => [[true], fn ($result) => $result === true || is_float($result)],
    'like\array_sum' => [[[1]]],
    'like\substr' => [['abc', 1, 1], $accepted],
    'like\spl_autoload_unregister' => [['abs'], $accepted],
    'like\array_filter' => [[[], 'is_int', 0], $accepted],
    'like\sprintf' => [[''], $accepted],
    'rust_like\dechex' => [[1]],
    'rust_like\atan2' => [[1.0, 2.0]],
    'rust_like\microtime' => [[true], fn ($result) => $result === true || is_float($result)],
    'rust_like\substr' => [['abc', 1, 1], $accepted],
];

$compared = 0;
foreach ($cases as $ours => $case) {
    [$valid, $result] = $case + [1 => fn ($result) => $result];
    [$namespace, $built_in] = explode('\\', $ours);
    $parameters = array_map(fn ($function) => (new ReflectionFunction($function))->getParameters(), [$built_in, $ours]);
    if (implode($parameters[0]) !== implode($parameters[1])) {
        echo "$ours has ", implode($parameters[1]), "\n";
    }

    $named = array_combine(array_column(array_slice($parameters[0], 0, count($valid)), 'name'), $valid);
    $calls = [array_reverse($named), array_slice($named, 1), $named + ['unknown' => 1], $valid + $named, [...$valid, 1]];
    foreach (array_keys($valid) as $position) {
        $calls[] = array_slice($valid, 0, $position);
        foreach ($values as $value) {
            // The elements of a list are not arguments: array_sum has its own ideas about them.
            if ($built_in !== 'array_sum' || $value !== ['no', 'method']) {
                $calls[] = array_replace($valid, [$position => $value]);
                $calls[] = array_replace(array_fill(0, count($valid), STDIN), array_slice($valid, 0, $position), [$position => $value]);
            }
        }
    }

    foreach ($calls as $arguments) {
        foreach ([0, 1] as $strict) {
            $call = fn ($function) => fn () => $result(caller($function, $strict, array_keys($arguments))($arguments));
            [$expected, $actual] = array_map(
                fn ($function) => str_replace("$namespace\\", '', implode('; ', with_warnings(fn () => outcome($call($function))))),
                [$built_in, $ours],
            );
            $compared++;
            if ($actual !== $expected) {
                echo "$ours, strict_types=$strict:\n  expected $expected\n  got $actual\n";
            }
        }
    }
}
var_dump($compared > 2000);
--EXPECT--
bool(true)
