--TEST--
Constants have the value and the type of their C expressions
--FILE--
<?php
require __DIR__ . '/../checks.inc';

gives([420, 255, PHP_INT_MIN], fn () => [constants\OCTAL, constants\HEXADECIMAL, constants\SMALLEST]);
gives(17 * 4 + 97, fn () => constants\COMPUTED);
gives([M_PI, 2.0], fn () => [constants\PI, constants\WHOLE]);
gives("tab\tescape\e", fn () => constants\ESCAPED);
gives([true, false], fn () => [constants\YES, constants\NO]);
gives([3, 1.5], fn () => [constants\INFERRED_INT, constants\INFERRED_FLOAT]);
gives(['limit', false], fn () => [constants\INFERRED_STRING, constants\INFERRED_BOOL]);
gives(5, fn () => FIXTURE_GLOBAL);
?>
done
--EXPECT--
done
