--TEST--
Strings compress and come back, and gzip reads the compressed data
--FILE--
<?php
require __DIR__ . '/show.inc';

$data = str_repeat("to be or not to be\0", 5000);
foreach ([zlib\Z_NO_COMPRESSION, zlib\Z_BEST_SPEED, zlib\Z_BEST_COMPRESSION] as $level) {
    $packed = zlib\compress($data, $level);
    show(fn () => [strlen($packed) < strlen($data), zlib\uncompress($packed, strlen($data)) === $data]);
}
show(fn () => zlib\uncompress(zlib\compress(''), 1));

// The two formats wrap the same data in different headers and trailers.
enter_scratch_folder();
$header = "\x1f\x8b\x08\0\0\0\0\0\0\xff";
file_put_contents('data.gz', $header . substr($packed, 2, -4) . pack('VV', crc32($data), strlen($data)));
show(fn () => shell_exec('gzip -dc data.gz') === $data);

show(fn () => zlib\uncompress($packed, strlen($data) - 1));
show(fn () => zlib\uncompress(substr($packed, 0, -1), 1 << 20));
show(fn () => zlib\uncompress('junk', 100));
show(fn () => zlib\uncompress($packed, -1));
show(fn () => zlib\compress($data, 10));
--EXPECT--
[false,true]
[true,true]
[true,true]
""
true
zlib\Error -5: buffer error
zlib\Error -3: data error
zlib\Error -3: data error
ValueError
ValueError
