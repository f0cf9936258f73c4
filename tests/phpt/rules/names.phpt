--TEST--
What bind writes, under which names, and what it leaves out
--FILE--
<?php
namespace depot;

require __DIR__ . '/../checks.inc';

$declared = function (string $name): string {
    $function = str_contains($name, '::') ? new \ReflectionMethod(...explode('::', "depot\\$name")) : new \ReflectionFunction("depot\\$name");
    $parameters = array_map(fn ($own) => "{$own->getType()} \$$own->name" . ($own->isOptional() ? '?' : ''), $function->getParameters());
    return ($function->isStatic() ? 'static ' : '') . '(' . implode(', ', $parameters) . "): {$function->getReturnType()}";
};
gives(['label', 'new', 'over', 'pair', 'itself', 'weight', 'byte', 'total'], fn () => get_class_methods(Crate::class));
gives('static (int $weight): depot\Crate', fn () => $declared('Crate::new'));
gives('(int $index): int', fn () => $declared('Crate::byte'));
gives('(int $a, int $b): array', fn () => $declared('depot_divide'));
gives('(int $arg1, string $arg2): int', fn () => $declared('depot_unnamed'));
gives('(depot\Side $side): depot\Side', fn () => $declared('depot_other_side'));
gives('(bool $is_there): ?string', fn () => $declared('depot_maybe'));
gives('(depot\Floats $values, float $by): void', fn () => $declared('depot_scale'));
gives('(array $options?): string', fn () => $declared('depot_describe'));
gives('(callable $visit): void', fn () => $declared('depot_each_id'));

$left_out = ['poke', 'peek', 'loose', 'overrun', 'uneven', 'blob', 'printf', 'raw', 'absent', 'close', 'release', 'text_dispose', 'crate_new', 'crate_retain'];
gives([], fn () => array_filter($left_out, fn ($name) => function_exists("depot\\depot_$name")));
gives(['new'], fn () => get_class_methods(Seal::class));
gives([Crate::class, Crate::class, Box::class], fn () => array_map(fn ($name) => (new \ReflectionMethod(Box::class, $name))->class, ['new', 'label', 'weight']));
gives(1, fn () => depot_case());
gives('1', fn () => depot_halve(5));
?>
done
--EXPECT--
done
