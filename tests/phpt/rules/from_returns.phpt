--TEST--
A return in a from skips the rest, which sees no locals of inner blocks
--FILE--
<?php
namespace inlined;

require __DIR__ . '/../checks.inc';

foreach ([-5 => -1, 333 => 3, 300 => 0, 6 => 111, 1 => 1, 2 => 111] as $x => $grade) {
    gives([$grade, $grade], fn () => [grade($x), short_grade($x)]);
}
gives(114, fn () => two_grades([333, 6]));
?>
done
--EXPECT--
done
