--TEST--
Files include files and headers beside them, and a folder is read in name order
--FILE--
<?php
require __DIR__ . '/../checks.inc';

gives([10, 20], fn () => [files\outer(), files\inner()]);
gives(12, fn () => files\in_name_order());
gives(98, fn () => files\from_windows());
?>
done
--EXPECT--
done
