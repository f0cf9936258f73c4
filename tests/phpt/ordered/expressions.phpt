--TEST--
Literals, match, format, overlay, ??, function pointers and wide strings
--FILE--
<?php
require __DIR__ . '/../checks.inc';

$arrays = [[], [1, 2.0, null, "a\0b"], ['a' => [true], 'b' => 2], [5 => 'x', 6 => 'y', 7 => 'z', 'key' => 0]];
gives($arrays, fn () => literal\arrays(2, fresh('key')));
throws(TypeError::class, "as an array's key", fn () => literal\arrays(2, []));

gives("-1|0.5|a\0b|1|18446744073709551615|65|{ soup}", fn () => literal\format(-1, 0.5, "a\0b", true));
gives('0|2|||18446744073709551615|65|{ soup}', fn () => literal\format(0, 2, null, null));
throws(TypeError::class, '($any) must be of type string, array given', fn () => literal\format(0, 2, null, []));
gives(4, fn () => literal\length(123));

gives([1, 2, 80, 80], fn () => array_map(literal\option(...), [['size' => ['width' => 1]], ['size' => 5, 'width' => '2'], [], ['width' => null]]));
gives([[1], 'b'], fn () => [literal\required(['a' => [1]], 'a'), literal\required(['a', 'b'], '1')]);
gives([null, 'Undefined array key "b"'], fn () => with_warnings(fn () => literal\required(['a' => 1], 'b')));
gives(['soup', 'none'], fn () => [literal\title(true), literal\title(false)]);

gives(['few', 'soup'], fn () => [literal\name(2), literal\name(3)]);
throws(UnhandledMatchError::class, 'Unhandled match case 4', fn () => literal\name(4));
gives([1, 2], fn () => [literal\code("a\0b"), literal\code(fresh('soup'))]);
throws(ValueError::class, 'stew', fn () => literal\code('stew'));

$plain = ['version' => 2, 'title' => 'none', 'size' => ['width' => 10, 'depth' => 20], 'code' => 'abc', 'is_hot' => 1, 'marks' => [1, 2, 3]];
$written = ['version' => 0, 'title' => 'pie', 'size' => ['width' => 4, 'depth' => 3], 'code' => 'xy', 'is_hot' => 1, 'marks' => [0, 8, 0]];
gives([$plain, 7, $written, 4, 97], fn () => literal\recipes('pie'));
gives($plain, fn () => literal\overlaid(null));
gives(
    array_replace($plain, ['title' => 'pie', 'size' => ['width' => 10, 'depth' => 5], 'code' => 'z', 'marks' => [9, 0, 0]]),
    fn () => literal\overlaid(['title' => fresh('pie'), 'size' => ['depth' => 5], 'code' => 'z', 'marks' => [9]]),
);
throws(ValueError::class, 'unknown key "titel"', fn () => literal\overlaid(['titel' => 'pie']));
throws(ValueError::class, 'between 0 and 1', fn () => literal\overlaid(['is_hot' => 2]));
gives([[2, 'pie'], [3, 'none']], fn () => array_map(literal\overlaid_by_rules(...), [['title' => 'pie'], ['minor' => 3]]));

gives([42, 6], fn () => [pointer\twice(21), pointer\each(fn ($index) => $index + 1)]);
throws(UnexpectedValueException::class, 'missing is NULL', fn () => pointer\missing());
gives(['width' => 2, 'depth' => 1], fn () => pointer\turned(['width' => 1, 'depth' => 2]));

gives(['é😀', '', 'é😀', 'é'], fn () => [wide\rest16('üé😀'), wide\rest16(''), wide\rest32('😀é😀'), wide\rest32(null)]);
throws(UnexpectedValueException::class, 'not valid Unicode', fn () => wide\rest16('😀'));
throws(ValueError::class, 'valid UTF-8', fn () => wide\rest32("\xff"));
throws(ValueError::class, 'null bytes', fn () => wide\rest32("a\0b"));
gives([2, 3], fn () => wide\lengths(['é😀', 123]));
gives(1, fn () => wide\raw("abcd\0\0\0\0"));
?>
done
--EXPECT--
done
