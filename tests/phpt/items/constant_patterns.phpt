--TEST--
A pattern takes each macro and enumerator that has a constant number or string, and no other
--FILE--
<?php
require __DIR__ . '/../checks.inc';

$expected = [
    'limits\LIMIT_BOTH' => 9,
    'limits\LIMIT_DERIVED' => 33,
    'limits\LIMIT_LETTER' => 97,
    'limits\LIMIT_LOW' => -3,
    'limits\LIMIT_NAME' => 'limit',
    'limits\LIMIT_NEXT' => -2,
    'limits\LIMIT_RATIO' => 0.25,
    'limits\LIMIT_SHIFTED' => 16,
    'limits\LIMIT_SIZE' => 2,
    'limits\LIMIT_UNSIGNED' => 4294967295,
];
gives($expected, function () {
    $all = (new ReflectionExtension('fixture'))->getConstants();
    ksort($all);
    return array_filter($all, fn ($name) => str_starts_with($name, 'limits\\'), ARRAY_FILTER_USE_KEY);
});
?>
done
--EXPECT--
done
