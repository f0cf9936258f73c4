--TEST--
A from can make a callback in a loop of its caller
--FILE--
<?php
namespace inlined;

require __DIR__ . '/../checks.inc';

gives([6, 36], fn () => [steps(3, []), steps(3, [10, 20])]);
?>
done
--EXPECT--
done
