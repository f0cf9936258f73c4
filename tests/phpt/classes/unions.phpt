--TEST--
Unions coerce as those of a function in PHP
--FILE--
<?php
require __DIR__ . '/../checks.inc';

$twins = [
    'either\id' => fn (int|string $id) => $id,
    'either\real' => fn (float|string|null $value = 1) => $value,
    'either\wide' => fn (int|float|bool|array $value) => $value,
];
$text = new class { function __toString() { return 'text'; } };
$strictly = eval('declare(strict_types=1); return fn ($function, $value) => $function($value);');
foreach ($twins as $own => $twin) {
    $type = fn ($function) => (string) (new ReflectionParameter($function, 0))->getType();
    gives($type($twin), fn () => $type($own));
    foreach ([1, 2.0, 1.5, 1e30, INF, '3', '1.5', 'a', '', '4 cats', true, false, [1], $text, new stdClass, STDIN] as $value) {
        foreach ([fn ($function, $value) => $function($value), $strictly] as $call) {
            $outcome = fn ($function) => @attempt(fn () => $call($function, $value));
            gives($outcome($twin), fn () => $outcome($own));
        }
    }
}
gives([0, 'either\id(): Passing null to parameter #1 ($id) of type string|int is deprecated'], fn () => with_warnings(fn () => either\id(null)));
throws(TypeError::class, 'must be of type string|float|null, array given', fn () => either\real([]));
gives([1.0, null], fn () => [either\real(), either\real(null)]);

gives([5, 3, 0, 7], fn () => [either\size(-5), either\size('abc'), either\cast('abc'), either\strict('-7')]);
throws(TypeError::class, 'must be of type int, string given', fn () => either\strict('abc'));
gives([false, 'text', -1], fn () => array_map('either\result', [0, 1, -1]));
gives([1, 1.5, 2, 2.5, 1, 1e100], fn () => array_map('either\pass', [1, 1.5, '2', '2.5', true, '1e100']));
gives([2, "a\0"], fn () => either\length("a\0"));
throws(TypeError::class, 'must be of type int|float, string given', fn () => either\pass('a'));
gives(['was int', 1], function () { [$one, $other] = [1, 'a']; either\swap($one); either\swap($other); return [$one, $other]; });
?>
done
--EXPECT--
done
