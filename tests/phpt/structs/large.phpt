--TEST--
A struct that is converted in many parts behaves as a small one
--FILE--
<?php
require __DIR__ . '/../checks.inc';

function four(Closure $make): array
{
    return ['a' => $make(), 'b' => $make(), 'c' => $make(), 'd' => $make()];
}

$next = 0;
$number = function () use (&$next) { return ++$next; };
$corner = fn () => four($number) + ['name' => fresh("corner {$number()}")];
$solid = four(fn () => four($corner));

gives($solid, fn () => large\same_solid($solid));
gives(0, fn () => large\same_solid([])['d']['d']['d']);
gives($solid, fn () => large\same_solid(array_reverse($solid)));

foreach (['a', 'c', 'd'] as $key) {
    $with = fn (string $field, mixed $value) => array_replace_recursive($solid, [$key => [$key => [$field => $value]]]);
    gives(7, fn () => large\same_solid($with('d', '7'))[$key][$key]['d']);
    gives('7', fn () => large\same_solid($with('name', 7))[$key][$key]['name']);
    throws(ValueError::class, "$key%s$key%sd%smust be between", fn () => large\same_solid($with('d', 1 << 20)));
    throws(TypeError::class, "$key%s$key%sname", fn () => large\same_solid($with('name', [1])));
}
?>
done
--EXPECT--
done
