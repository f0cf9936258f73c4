--TEST--
Lets reach C by name or by position, and each form of return converts
--FILE--
<?php
require __DIR__ . '/../checks.inc';

gives([5, 50, '5', 5.0], fn () => [impls\by_name(7, 2), impls\by_position(7, 2), impls\by_return_type(7, 2), impls\short_form(7, 2)]);
notes('7 - 2', fn () => impls\by_name(7, 2));
notes('7 - 2', fn () => impls\by_position(7, 2));

gives(255, fn () => impls\let_of_parameter_type(255));
throws(ValueError::class, 'Argument #1 ($value) must be between 0 and 255', fn () => impls\let_of_parameter_type(256));
gives(200, fn () => impls\let_of_own_type(200 << 32));

gives([10, 11], function () {
    impls\set_counter(10);
    return [impls\count_up($after), $after];
});
?>
done
--EXPECT--
done
