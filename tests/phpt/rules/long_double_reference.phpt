--TEST--
A long double behind &$x starts with all the digits of an int
--SKIPIF--
<?php
if (!corner\long_double_is_wide()) {
    die('skip a long double is only a double here, as it is under Valgrind');
}
--FILE--
<?php
namespace inlined;

require __DIR__ . '/../checks.inc';

gives(true, function () {
    $number = 2 ** 60 + 1;
    return is_odd($number);
});
?>
done
--EXPECT--
done
