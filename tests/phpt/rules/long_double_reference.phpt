--TEST--
A long double behind &$x starts with all the digits of an int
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
