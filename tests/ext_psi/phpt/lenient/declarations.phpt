--TEST--
Constants are registered, and what this platform lacks is left out
--FILE--
<?php
require __DIR__ . '/../checks.inc';
gives([12, 'twelve', PHP_INT_MIN], fn () => [psi\LENIENT_MACRO, psi\LENIENT_TEXT, psi\LENIENT_TOP_BIT]);
gives([2, 1, 5, 5], fn () => [psi\LENIENT_REPLACED, psi\EXIT_FAILURE, psi\BLUE, psi\colour\BLUE]);
gives([3, 64, true], fn () => [lenient\FROM_A_QUOTED_INCLUDE, lenient\OFFSET_BITS, lenient\IS_GNU]);
gives([], fn () => array_filter(['lenient\undeclared', 'lenient\unlinked', 'lenient\no_such_global'], 'function_exists'));
gives(1, fn () => lenient\renamed_byte(257));
gives('twelve', fn () => WITHOUT_A_TYPE);
echo "done";
--EXPECT--
done
