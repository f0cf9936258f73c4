--TEST--
What a by-reference argument may hold, and how it is assigned
--FILE--
<?php
require __DIR__ . '/../checks.inc';

gives([3, 3.5], function () {
    refs\divide(7, 2, $quotient, $exact);
    return [$quotient, $exact];
});
gives([3, 3.5], function () {
    refs\divide(exact: $exact, quotient: $quotient, divisor: 2, dividend: 7);
    return [$quotient, $exact];
});

// One that no let reads may come in as anything.
foreach ([null, 'text', [1], new stdClass, 1.5, STDIN] as $anything) {
    gives(['new', 3], function () use ($anything) {
        [$text, $quotient] = [$anything, $anything];
        refs\replace('new', $text);
        refs\divide(7, 2, $quotient);
        return [$text, $quotient];
    });
}

// A number starts as the variable's value, if it has one.
gives([null, 42], function () { $number = 41; return [refs\increment($number), $number]; });
gives([null, 1], fn () => [refs\increment($unset), $unset]);
gives([null, 1.5], function () { $number = 3; return [refs\halve($number), $number]; });
throws(ValueError::class, 'Argument #1 ($number) must be between', function () { $number = 40000; refs\increment($number); });

// One that is read has its type, or is null.
gives([null, 42], function () { $number = '41'; return [refs\read_int($number), $number]; });
gives([null, 1], fn () => [refs\read_int($unset), $unset]);
gives([0, ''], fn () => [refs\read_string($unset), $unset]);
throws(TypeError::class, 'Argument #1 ($number) must be of type %sint, array given', function () { $list = []; refs\read_int($list); });

gives([5, 'QUIET', 'quiet'], function () {
    $shared = $text = fresh('quiet');
    return [refs\read_string($text), $text, $shared];
});
gives('same', function () {
    $text = fresh('same');
    refs\replace($text, $text);
    return $text;
});
?>
done
--EXPECT--
done
