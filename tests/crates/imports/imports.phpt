--TEST--
Rust sees C's types as C does
--FILE--
<?php
echo by_value(), "\n", layouts(), "\n", pointers([3, 1, 2]), "\n", clashes(), "\n";
--EXPECT--
3 4 122 [255, 255, 255, 255] 3 1
-2 42 3 4 (304, 1, 2.5)
[1, 2, 3] psi 40 10 1 true
7 1 4.5
