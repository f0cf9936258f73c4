--TEST--
A stream can still be closed after a fatal error in the middle of a write
--FILE--
<?php
$file = fopen(__FILE__, 'r');
register_shutdown_function(fn () => print "\nclosed: " . json_encode(fclose($file)));
set_error_handler(fn () => eval('class stdClass {}'));
flow\write($file, 'a', 1);
?>
--EXPECTF--
%Aatal error: %A
closed: true
