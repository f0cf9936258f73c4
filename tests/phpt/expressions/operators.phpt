--TEST--
Expressions have C's operators, precedence and operands
--FILE--
<?php
require __DIR__ . '/../checks.inc';

gives([100 + 7 * 3 - 14 % 3, -100 + 7 * 3 + 14 % 3], fn () => [expr\precedence(100, 7, 3), expr\precedence(-100, 7, 3)]);
gives(9 | (12 ^ (~9 & ((12 << 2) >> 1))), fn () => expr\bits(9, 12));
gives([1, 1, 0, 0], fn () => [expr\logic(0, 0), expr\logic(1, 2), expr\logic(1, 3), expr\logic(2, 1)]);
gives([-1, 0, 1], fn () => [expr\sign(-9), expr\sign(0), expr\sign(9)]);
notes('or', fn () => expr\lazy(0));
notes('and, or', fn () => expr\lazy(1));
gives([1.75, INF], fn () => [expr\mean(1, 2.5), expr\mean(1, INF)]);
gives(0.25, fn () => expr\float_quotient(1, 4));

gives(8 + 16 + 65 + 2 + 7 + 8 + 4, fn () => expr\literals());
gives('one two', fn () => expr\literal_text());
gives(7, fn () => expr\nested_calls(3));
gives(-1, fn () => expr\pointer_constant());
gives([-9, 320, ord('c')], fn () => [expr\arrow(), expr\dot(), expr\index('abc', 2)]);
?>
done
--EXPECT--
done
