--TEST--
Reflection shows the true signatures
--FILE--
<?php
function signature(ReflectionFunctionAbstract $function): string
{
    $parameters = array_map(fn ($parameter) => preg_replace('/^.*?> (.*) \]$/s', '$1', $parameter), $function->getParameters());
    return "$function->name(" . implode(', ', $parameters) . "): {$function->getReturnType()}";
}

$functions = [
    'types\nothing', 'types\mixed_int', 'types\nullable', 'types\or_false', 'defaults\null_int', 'num\bool', 'num\weigh',
    'refs\read_int', 'decls\format', 'structs\find_or_false', 'calls\if_any', 'bare\shelf', 'bare\address',
    'library\name_of', 'library\shelf_or_false', 'rust\halved', 'rust\position', 'fixture_inferred', 'fixture_nothing',
];
foreach ($functions as $name) {
    $function = new ReflectionFunction($name);
    echo signature($function), ", {$function->getNumberOfRequiredParameters()} required\n";
}
foreach (['open', 'tryMake', 'share', 'adopt'] as $name) {
    $method = new ReflectionMethod(library\Shelf::class, $name);
    echo implode(' ', Reflection::getModifierNames($method->getModifiers())), ' ', signature($method), "\n";
}
echo (new ReflectionFunction('num\bool'))->getExtensionName(), ' ', phpversion('fixture'), "\n";
--EXPECT--
types\nothing(): void, 0 required
types\mixed_int(mixed $value): mixed, 1 required
types\nullable(?string $text): ?string, 1 required
types\or_false(?string $text): string|false, 1 required
defaults\null_int(?int $value = null): int, 0 required
num\bool(bool $value): bool, 1 required
num\weigh(int $n, float $x): float, 2 required
refs\read_int(?int &$number): void, 1 required
decls\format(string $format, mixed ...$values): string, 1 required
structs\find_or_false(bool $wanted): array|false, 1 required
calls\if_any(?callable $work): int, 1 required
bare\shelf(string $name): ?object, 1 required
bare\address(object $any): int, 1 required
library\name_of(?library\Shelf $shelf): string, 1 required
library\shelf_or_false(string $name): library\Shelf|false, 1 required
rust\halved(?int $value = null): ?int, 0 required
rust\position(string $text, string $part): int|false, 2 required
fixture_inferred(string $text, int $times, float $ratio, array $items, ?int &$total, ?int $extra = null): ?string, 5 required
fixture_nothing(): void, 0 required
public static open(string $name): library\Shelf
public static tryMake(string $name): ?library\Shelf
public share(library\Shelf $other): library\Book
public adopt(library\Book $book, int $position = 0): void
fixture 1.2.3
