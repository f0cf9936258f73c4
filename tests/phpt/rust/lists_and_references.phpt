--TEST--
Vec and &mut
--FILE--
<?php
require __DIR__ . '/../checks.inc';

gives([[], [3, 0, 5]], fn () => [rust\row_sums([]), rust\row_sums([[1, 2], [], ['5']])]);
throws(ValueError::class, 'Argument #1 ($rows) at [1][0] must be between -32768 and 32767', fn () => rust\row_sums([[1], [40000]]));
throws(TypeError::class, 'Argument #1 ($rows) at [0] must be of type array, int given', fn () => rust\row_sums([1]));
gives(['é', null], fn () => rust\initials(['élan', '']));

gives([5, 'hi!', [1, 5], 'hi'], function () {
    [$count, $list] = [4, [1]];
    $shared = $text = fresh('hi');
    rust\append($count, $text, $list);
    return [$count, $text, $list, $shared];
});
gives([null, 1, '!', [1]], fn () => [rust\append($count, $text, $list), $count, $text, $list]);
$typed = new class { public ?array $list = null; };
throws(TypeError::class, 'reference held by property', fn () => rust\append($typed->list, $text, $list));
?>
done
--EXPECT--
done
