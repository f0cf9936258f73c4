--TEST--
A from can make a callback in a loop of its caller
--FILE--
<?php
namespace inlined;

require __DIR__ . '/../checks.inc';

gives([6, 16], fn () => [steps(3, 0), steps(3, 4)]);
?>
done
--EXPECT--
done
