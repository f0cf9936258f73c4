--TEST--
Checksums agree with PHP's own, whole and in parts
--FILE--
<?php
require __DIR__ . '/show.inc';

$data = str_repeat("bytes\0\xff", 10_000);
[$head, $tail] = [substr($data, 0, 1234), substr($data, 1234)];

show(fn () => zlib\crc32($data) === crc32($data));
show(fn () => zlib\crc32($tail, zlib\crc32($head)) === crc32($data));
show(fn () => zlib\crc32_combine(crc32($head), crc32($tail), strlen($tail)) === crc32($data));
show(fn () => zlib\adler32($tail, zlib\adler32($head)) === hexdec(hash('adler32', $data)));
show(fn () => [zlib\crc32(''), zlib\adler32('')]);
show(fn () => zlib\crc32('', -1));
show(fn () => zlib\crc32_combine(1, 2, -1));
show(fn () => zlib\version());
--EXPECTF--
true
true
true
true
[0,1]
ValueError
ValueError
"1.%s"
