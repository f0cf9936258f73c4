--TEST--
From stream to stream in constant memory
--INI--
memory_limit=8M
--FILE--
<?php
require __DIR__ . '/show.inc';

function digest($stream): string
{
    rewind($stream);
    hash_update_stream($context = hash_init('crc32b'), $stream);
    return hash_final($context);
}

// 16 MiB that do not shrink, and 16 MiB that shrink to almost nothing.
[$plain, $packed, $restored] = [tmpfile(), tmpfile(), tmpfile()];
for ($piece = 0; $piece < 1024; $piece++) {
    fwrite($plain, $piece < 512 ? random_bytes(32768) : str_repeat('x', 32768));
}
rewind($plain);

$before = memory_get_peak_usage();
show(fn () => zstd\compress_stream($plain, $packed, zstd\Compressor::FASTEST) === ftell($packed));
show(fn () => ftell($packed) >> 20);
rewind($packed);
show(fn () => zstd\decompress_stream($packed, $restored) >> 20);
show(fn () => memory_get_peak_usage() - $before < 1 << 20);
show(fn () => digest($restored) === digest($plain));

// Any wrapper will do, and an empty stream is a frame too.
foreach (['hello', ''] as $text) {
    zstd\compress_stream(fopen("data:,$text", 'r'), $memory = fopen('php://memory', 'w+'));
    rewind($memory);
    show(fn () => zstd\decompress_stream($memory, fopen('php://output', 'w')));
}

show(fn () => @zstd\compress_stream(fopen('data:,hello', 'r'), fopen(__DIR__ . '/show.inc', 'r')));
fclose($plain);
show(fn () => zstd\compress_stream($plain, $packed));
--EXPECTF--
true
16
32
true
true
hello5
0
RuntimeException: %s
TypeError: %s
