--TEST--
C never writes into a value that another variable shares, and results are ordinary arrays
--FILE--
<?php
require __DIR__ . '/../checks.inc';

$label = ['text' => fresh('quiet')];
gives([['text' => 'QUIET'], ['text' => 'quiet']], fn () => [structs\capitalized($label), $label]);
$words = [fresh('one'), 'two'];
gives([['ONE', 'TWO'], ['one', 'two']], fn () => [lists\capitalized($words), $words]);
gives([['x' => 2, 'y' => 1], ['x' => 1]], function () {
    $shared = $point = ['x' => 1];
    structs\shift_in_place($point, 1);
    return [$point, $shared];
});

gives([['y' => 5, 'z' => 3, 0 => 4], ['x' => 2, 'y' => 1]], function () {
    $changed = structs\swap(['x' => 1, 'y' => 2]);
    unset($changed[fresh('x')]);
    [$changed['y'], $changed['z'], $changed[]] = [5, 3, 4];
    return [$changed, structs\swap(['x' => 1, 'y' => 2])];
});
gives([0, 1, 4, 9], function () {
    $squares = lists\squares(3, 3);
    $squares[] = 9;
    return $squares;
});
?>
done
--EXPECT--
done
