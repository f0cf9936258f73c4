--TEST--
hypot() reaches C
--FILE--
<?php
var_dump(@name@\hypot(3, 4));
?>
--EXPECT--
float(5)
