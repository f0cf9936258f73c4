--TEST--
Err throws RuntimeException, a panic throws Error, and destructors run
--FILE--
<?php
require __DIR__ . '/../checks.inc';

gives(null, fn () => rust\outcome('fine'));
throws(RuntimeException::class, 'it went wrong', fn () => rust\outcome('error'));
throws(RuntimeException::class, 'No such file', fn () => rust\file_size('/no/such/file'));
throws(Error::class, 'it went 5 wrong', fn () => rust\outcome('panic'));
foreach (['fine', 'error', 'panic'] as $kind) {
    notes('dropped', fn () => rust\outcome($kind));
}
?>
done
--EXPECT--
done
