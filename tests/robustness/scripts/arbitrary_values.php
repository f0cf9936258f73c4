<?php
// Calls each function and its model with the same arbitrary arguments. Both must throw, or both do the same.

require __DIR__ . '/tools.php';
require __DIR__ . '/models.php';

enum Suit
{
    case Hearts;
}

final class Magic
{
    public function __call(string $name, array $arguments): int
    {
        return strlen($name);
    }
}

function pick(array $choices): mixed
{
    return $choices[mt_rand(0, count($choices) - 1)];
}

function closed_pool(): work\Pool
{
    $pool = work\Pool::make('closed');
    $pool->close();
    return $pool;
}

/** Mostly of `$type`, or else few calls would get past their first argument. */
function arbitrary(string $type, int $depth = 0): mixed
{
    $types = ['int', 'float', 'string', 'bool', 'array', 'callable', 'work\Pool', 'other'];
    return match (in_array($type, $types) && mt_rand(0, 3) ? $type : pick($types)) {
        'int' => mt_rand(0, 2) ? mt_rand(-3, 300) : pick([1, -1]) * (1 << pick([8, 15, 31, 62])) - mt_rand(0, 1),
        'float' => pick([0.0, -0.0, 2.0, 1.5, -1e9, 1e19, 1e308, INF, NAN, PHP_INT_MAX, PHP_INT_MIN]),
        'string' => fresh(pick(['', 'a', '12', ' 7', '1e2', '2.5', '3 pigs', "a\0b", "\xff", 'größe', str_repeat('z', 999)])),
        'bool' => pick([true, false]),
        'array' => $depth > 2 ? [] : arbitrary_array($depth + 1),
        'callable' => pick([
            'abs', 'strval', 'any\add', 'missing', [new Magic(), 'anything'], 'Suit::missing', any\truth(...),
            (fn ($result) => fn () => $result)($depth > 2 ? null : arbitrary('int', $depth + 1)),
            fn ($index) => yield $index, fn (...$all) => count($all), fn ($one, $missing) => 0, fn () => throw new Error(),
        ]),
        'work\Pool' => pick([work\Pool::make('owner'), work\Pool::make('viewed')->view(), closed_pool()]),
        'other' => pick([null, null, STDIN, Suit::Hearts, new stdClass(), new Text(fn () => 42), new Text(fn () => [][0])]),
    };
}

/** A list, perhaps with holes, or a record. Some elements are references. */
function arbitrary_array(int $depth): array
{
    [$array, $type, $is_record] = [[], pick(['int', 'string']), mt_rand(0, 2) === 0];
    for ($left = mt_rand(0, 3); $left > 0; $left--) {
        $key = $is_record ? pick(['id', 'name', 'pair', 'id', 'name', 'pair', '', 5]) : count($array) * mt_rand(1, 2);
        $array[$key] = arbitrary(['id' => 'int', 'name' => 'string', 'pair' => 'array'][$key] ?? $type, $depth);
        if (mt_rand(0, 3) === 0) $GLOBALS['references'][] = &$array[$key];
    }
    return $array;
}

/** The first few go by position, and the rest by name in any order. */
function arbitrary_arguments(ReflectionFunction $function): array
{
    [$positional, $named] = [[], []];
    foreach ($function->getParameters() as $position => $parameter) {
        if (mt_rand(0, $parameter->isOptional() ? 2 : 30) === 0) continue;
        $value = arbitrary($parameter->getType()?->getName() ?? 'int');
        if ($position === count($positional) && mt_rand(0, 2)) $positional[] = $value;
        else $named = mt_rand(0, 1) ? [...$named, $parameter->name => $value] : [$parameter->name => $value, ...$named];
    }
    return [...$positional, ...$named, ...(mt_rand(0, 30) ? [] : ['unknown' => 1])];
}

/** Unpacking passes by reference where the function asks for it, so the arguments are part of the outcome. */
function outcome(callable $function, array $arguments): string
{
    try {
        $result = $function(...$arguments);
        return serialize([$result, array_filter($arguments, is_scalar(...))]);
    } catch (Error | ErrorException $thrown) {
        $GLOBALS['last_thrown'] = $thrown->getMessage();
        return 'threw';
    }
}

// A built-in deprecates where a function in PHP throws.
set_error_handler(fn ($level, $message) => throw new ErrorException($message));
mt_srand((int) getenv('SEED'));
$models = models();
foreach ((new ReflectionExtension('stress'))->getFunctions() as $function) {
    if ($function->getNamespaceName() !== 'any') continue;
    [$model, $threw, $rounds] = [$models[$function->getShortName()], 0, (int) getenv('ROUNDS')];
    for ($round = 0; $round < $rounds; $round++) {
        [$references, $last_thrown] = [[], ''];
        $arguments = arbitrary_arguments($function);
        [$expected, $actual] = [outcome($model, $arguments), outcome($function->name, $arguments)];
        if ($actual !== $expected) {
            echo "$function->name: expected $expected, got $actual ($last_thrown) for ", print_r($arguments, true);
            exit(1);
        }
        $threw += $actual === 'threw';
    }
    echo $function->name, ' ', $rounds - $threw, "\n";
}
