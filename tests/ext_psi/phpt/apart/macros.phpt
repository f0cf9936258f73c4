--TEST--
Each file has its own macros, and finds another's where it has none
--FILE--
<?php
require __DIR__ . '/../checks.inc';
gives([3, 6, 6, 40, 50], fn () => [apart\shallow(), apart\twice(), apart\scaled(2), apart\deep(), apart\WIDTH]);
throws(ValueError::class, 'n < DEPTH', fn () => apart\scaled(3));
gives([1, 2], fn () => [apart\FIRST_STEP, apart\SECOND_STEP]);
gives([true, 14, 4], fn () => [apart\SEES_ITS_OWN, apart\BORROWED, apart\LAST_DEPTH]);
gives([3, 6, 7], fn () => [psi\DEPTH, psi\TWICE, psi\ONLY_IN_A]);
gives(['DEPTH', 9, 1, 4], fn () => [apart\QUOTED, apart\PASTED, apart\SAVED, apart\doubled(2)]);
gives([], fn () => array_filter(array_keys(get_defined_constants()), fn ($name) => str_contains($name, '__psi_')));
echo "done";
--EXPECT--
done
