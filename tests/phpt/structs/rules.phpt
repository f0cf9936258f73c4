--TEST--
arrval and to_array with rules take just the fields that they name
--FILE--
<?php
require __DIR__ . '/../checks.inc';

gives(['x' => 0, 'y' => 1], fn () => structs\only_x(['x' => 1]));
throws(ValueError::class, 'unknown key "y"', fn () => structs\only_x(['x' => 1, 'y' => 2]));
gives(['x' => 6, 'y' => 1], fn () => structs\renamed(['left' => 1, 'top' => 3]));
gives(
    ['from' => ['x' => 0, 'y' => 0], 'to' => ['x' => 0, 'y' => 4], 'width' => 2.0],
    fn () => structs\nested_rules(['from' => ['y' => 4], 'width' => 2]),
);
gives(['bytes' => "a\0b", 'length' => 3], fn () => structs\slice(['bytes' => "a\0b"]));

// Unions, data pointers and function pointers are left out unless they are picked.
gives(['kind' => 1], fn () => structs\tagged(9));
gives(['value' => ['whole' => 9], 'kind' => '1'], fn () => structs\tagged_with_union(9));
gives(
    ['code' => "ab\0\0", 'id' => true, 'marks' => [1.0, 2.0]],
    fn () => structs\picked(['code' => 'ab', 'id' => 2, 'marks' => [1, 2, 3]]),
);
gives([['y' => 1], ['y' => 1]], fn () => [structs\find_y(), structs\find_y_with_star()]);

gives(['x' => -1, 'y' => 1], fn () => structs\find(true));
gives([null, []], fn () => [structs\find_into(false, $point), $point]);
?>
done
--EXPECT--
done
