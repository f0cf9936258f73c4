--TEST--
arrval casts, ignores unknown keys, and takes every spelling of a rule
--FILE--
<?php
require __DIR__ . '/../checks.inc';
gives([3, 8], fn () => [lenient\across(['x' => '3 or so', 'note' => []]), lenient\across_or_null([8])]);
gives([['x' => 6, 'y' => 0], ['x' => 1, 'y' => 2]], fn () => [lenient\same_point('6'), lenient\same_point([1, 2])]);
gives([6, 4, 0], fn () => [lenient\total(['a' => 1, '2', 3.5]), lenient\total(4), lenient\total(null)]);
gives(2, fn () => lenient\last_across([['x' => 1], ['x' => 2]]));
gives(5, fn () => lenient\whole_of(['whole' => 5]));

$route = ['name' => 'A', 'code' => 'abc', 'start' => ['x' => 1], 'end' => ['y' => 2], 'steps' => [3, 4], 'next' => null];
gives($route, fn () => lenient\same_route($route));
$empty = ['name' => '', 'code' => '', 'start' => ['x' => 0], 'end' => [], 'steps' => [], 'next' => null];
gives($empty, fn () => lenient\same_route([]));
throws(ValueError::class, 'code', fn () => lenient\same_route(['code' => 'too long']));
echo "done";
--EXPECT--
done
