--TEST--
A conditional can enclose any item
--FILE--
<?php
require __DIR__ . '/../checks.inc';

gives([1, 1], fn () => [conditional\chosen(), conditional\CHOSEN]);
gives([false, false], fn () => [function_exists('conditional\absent'), defined('conditional\ABSENT')]);
gives([false, false], fn () => [class_exists('conditional\AbsentError'), class_exists('conditional\Absent')]);
?>
done
--EXPECT--
done
