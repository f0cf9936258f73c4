--TEST--
use makes C functions, and the types that they need, Rust items
--FILE--
<?php
require __DIR__ . '/../checks.inc';

gives([4, 3, -27, 7], fn () => rust\through_c(-3, 4));
?>
done
--EXPECT--
done
