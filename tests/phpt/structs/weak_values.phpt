--TEST--
The values in an array convert as weak-mode arguments do
--FILE--
<?php
require __DIR__ . '/../checks.inc';

gives(['x' => 1, 'y' => 12], fn () => structs\swap(['x' => '12', 'y' => true]));
gives(['12', '1.5', true], function () {
    $record = structs\record(['title' => 12, 'code' => 1.5, 'is_set' => 'yes']);
    return [$record['title'], $record['code'], $record['is_set']];
});
gives(
    [['x' => 0, 'y' => 1], 'Implicit conversion from float 1.5 to int loses precision'],
    fn () => with_warnings(fn () => structs\swap(['x' => 1.5])),
);
gives([['x' => 0, 'y' => 0], true], function () {
    [$point, $warning] = with_warnings(fn () => structs\swap(['x' => null]));
    return [$point, str_contains($warning, 'Passing null')];
});
gives(['x' => 0, 'y' => 5], function () {
    $x = 5;
    return structs\swap(['x' => &$x]);
});
?>
done
--EXPECT--
done
