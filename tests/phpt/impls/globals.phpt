--TEST--
A return without a call reads or assigns a C global
--FILE--
<?php
require __DIR__ . '/../checks.inc';

gives([null, -5, 6, 6], fn () => [impls\set_counter(-5), impls\counter(), impls\assign_counter(6), impls\counter()]);
throws(ValueError::class, 'Argument #1 ($value) must be between -32768 and 32767', fn () => impls\set_counter(40000));
gives(6, fn () => impls\counter());
gives('hello', fn () => impls\greeting());
gives(['x' => -1, 'y' => 1], fn () => structs\origin());
?>
done
--EXPECT--
done
