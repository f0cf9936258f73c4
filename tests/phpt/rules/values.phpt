--TEST--
Numbers, strings, lists and buffers by their facts
--FILE--
<?php
namespace depot;

require __DIR__ . '/../checks.inc';

gives(['quotient' => 3, 'remainder' => 2], fn () => depot_divide(a: 17, b: 5));
gives(['x' => 2.0, 'y' => 1.0], fn () => depot_swap(1, 2));
gives([-1, 0], fn () => [depot_invert(0), depot_invert(-1)]);
gives(Side::South, fn () => depot_other_side(Side::North));
gives([8, 1], fn () => [depot_double_it(4), depot_double_it(null)]);
throws(\ValueError::class, 'must be between', fn () => depot_double_it(2 ** 40));
gives(4, fn () => depot_unnamed(1, 'abc'));
throws(\ValueError::class, 'depot\depot_unnamed(): The arguments must satisfy arg1 < strlen(arg2)', fn () => depot_unnamed(3, 'abc'));

gives([6, 0], fn () => [depot_sum([1, 2, 3]), depot_sum([])]);
gives(11.0, fn () => depot_dot([1, 2], [3, 4]));
throws(\ValueError::class, 'count($y) must equal count($x)', fn () => depot_dot([1, 2], [3]));
gives([2.0, 5.0], fn () => depot_scale($floats = Floats::fromArray([1, 2.5]), 2) ?? $floats->toArray());
gives(3, fn () => depot_total_length(['a', 'bc']));
gives(5, fn () => depot_total_x([['x' => 2], ['x' => 3, 'y' => 1]]));
gives(3, fn () => depot_checksum("\1\0\2"));
gives(2, fn () => depot_characters('üß'));

gives("a\0b", fn () => depot_read(10));
throws(Error::class, 'no room', fn () => depot_read(2));
throws(\ValueError::class, '', fn () => depot_read(-1));
gives(['depot', 'dep', ''], fn () => [depot_name(20), depot_name(3), depot_name(0)]);
gives('ac', fn () => depot_pack(8, 'abcd'));
throws(Error::class, 'no room', fn () => depot_pack(1, 'abcd'));
gives([['left', 'right'], 'nnn', 1], fn () => [depot_parts(), depot_noise(), depot_fill(new Floats(2))]);
gives([1, 0, 3], fn () => depot_corners());
gives("x\0y", fn () => depot_slice(3));
gives('copied', fn () => depot_copy('copied'));
gives(['there', null], fn () => [depot_maybe(true), depot_maybe(false)]);
throws(\ValueError::class, '', fn () => depot_open("a\0b"));

gives('1 80 - 0', fn () => depot_describe());
gives('1 40 title 3', fn () => depot_describe(['width' => 40, 'title' => fresh('title'), 'tags' => ['a', fresh('bc')]]));
throws(\ValueError::class, 'unknown key "height"', fn () => depot_describe(['height' => 1]));
?>
done
--EXPECT--
done
