--TEST--
Declarations may be repeated, and may follow their use
--FILE--
<?php
require __DIR__ . '/../checks.inc';
gives(5, fn () => apart\add(['left' => 2, 'right' => 3]));
gives([PHP_INT_MAX - 1, 4, 9], fn () => [
    apart\far(PHP_INT_MAX >> 1), apart\depth(['inner' => ['depth' => 4]]), apart\weight(['weight' => 9]),
]);
gives([16, 1], fn () => [apart\TIMESPEC, psi\shade\DEEP]);
echo "done";
--EXPECT--
done
