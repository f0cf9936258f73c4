--TEST--
A script cannot extend a class that another extends
--FILE--
<?php
class Mine extends draw\Shape {}
?>
--EXPECTF--
%Aatal error: Class Mine %s final class %A
