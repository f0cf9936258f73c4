--TEST--
A set may reuse the string that it replaces, but nobody can tell
--FILE--
<?php
require __DIR__ . '/../checks.inc';

gives(['second', 'first!'], function () {
    refs\replace('first!', $out);
    $copy = $out;
    refs\replace('second', $out);
    return [$out, $copy];
});
gives([1, 2, 3], function () {
    $table = ['one' => 1, 'three' => 2, 'a much longer key' => 3];
    $found = [];
    foreach (array_keys($table) as $key) {
        refs\replace($key, $out);
        $found[] = $table[$out];
    }
    return $found;
});
gives([1, false], function () {
    refs\replace('valid', $out);
    $before = preg_match('/./u', $out);
    refs\replace("\xff\xfe", $out);
    return [$before, preg_match('/./u', $out)];
});
?>
done
--EXPECT--
done
