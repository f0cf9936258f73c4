--TEST--
Statements run in a fixed order, however they are written
--FILE--
<?php
require __DIR__ . '/../checks.inc';

notes('first, second, let, pre_assert, throw, post_assert, return, set, free', fn () => impls\stages(0, $out));
gives([2, 7], fn () => [impls\stages(0, $out), $out]);

notes('', fn () => impls\stages('not a number', $out));
notes('first, second, let, pre_assert', fn () => impls\stages(1, $out));
notes('first, second, let, pre_assert, throw, free', fn () => impls\stages(2, $out));
notes('first, second, let, pre_assert, throw, post_assert, free', fn () => impls\stages(3, $out));

foreach ([1 => ValueError::class, 2 => errors\Plain::class, 3 => UnexpectedValueException::class] as $stage => $class) {
    gives([$class, 'untouched'], function () use ($stage) {
        $out = 'untouched';
        return [attempt(function () use ($stage, &$out) { impls\stages($stage, $out); }), $out];
    });
}
?>
done
--EXPECT--
done
