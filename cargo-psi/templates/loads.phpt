--TEST--
The extension loads, and is not empty
--FILE--
<?php
$extension = new ReflectionExtension('@name@');
var_dump($extension->getFunctions() || $extension->getConstants());
?>
--EXPECT--
bool(true)
