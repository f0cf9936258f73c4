--TEST--
Lists of structs, to C and back
--FILE--
<?php
require __DIR__ . '/../checks.inc';

gives([], fn () => lists\swapped([]));
gives([['x' => 2, 'y' => 1], ['x' => 0, 'y' => 3]], fn () => lists\swapped([['x' => 1, 'y' => 2], ['x' => 3]]));
gives([['y' => 1], ['y' => 0]], fn () => lists\swapped_with_rules([['left' => 1], []]));
gives([['x' => 1, 'y' => 2], ['x' => 3, 'y' => 4]], fn () => lists\some_points());
throws(ValueError::class, 'Argument #1 ($points) %s1%sunknown key "z"', fn () => lists\swapped([[], ['z' => 1]]));
throws(TypeError::class, 'Argument #1 ($points) %s0%smust be of type array, int given', fn () => lists\swapped([1]));
?>
done
--EXPECT--
done
