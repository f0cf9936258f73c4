--TEST--
Addresses cross as structs by value and as bytes
--FILE--
<?php
require __DIR__ . '/../checks.inc';
gives(unpack('S', "\x12\x34")[1], fn () => net\swap(0x71234));
gives('127.0.0.200', fn () => net\dotted(['s_addr' => unpack('l', "\x7f\0\0\xc8")[1]]));
gives([1, "\x7f\0\0\1"], fn () => [net\pack('127.0.0.1', $packed), $packed]);
echo "done";
--EXPECT--
done
