--TEST--
Truncated, corrupt and oversized input throws
--FILE--
<?php
require __DIR__ . '/show.inc';

use zstd\{Compressor, Decompressor};

function by_object(string $packed, int $limit = Decompressor::UNLIMITED): int
{
    $decompressor = new Decompressor($limit);
    $decompressor->add($packed);
    $decompressor->finish();
    return $decompressor->bytesOut;
}

function by_stream(string $packed, int $limit = Decompressor::UNLIMITED): int
{
    return zstd\decompress_stream(fopen('data:;base64,' . base64_encode($packed), 'r'), tmpfile(), $limit);
}

$packed = (new Compressor())->finish(str_repeat('abc', 100));
foreach (['by_object', 'by_stream'] as $restore) {
    $messages = [];
    for ($length = 0; $length < strlen($packed); $length++) {
        try {
            $messages[] = $restore(substr($packed, 0, $length));
        } catch (zstd\Error $error) {
            $messages[] = $error->getMessage();
        }
    }
    show(fn () => array_unique($messages));
    show(fn () => $restore($packed . substr($packed, 0, 8)));
    show(fn () => $restore('this is not zstd'));
    show(fn () => $restore($packed . 'this is not zstd'));
    show(fn () => $restore(str_replace('abc', 'abd', $packed)));
    show(fn () => $restore($packed, 300));
    show(fn () => $restore($packed, 299));
}

$decompressor = new Decompressor();
show(fn () => $decompressor->add('this is not zstd'));
show(fn () => [$decompressor->isComplete, strlen($decompressor->add($packed)), $decompressor->isComplete]);
show(fn () => new Decompressor(-1));
--EXPECTF--
["the data is truncated"]
zstd\Error: the data is truncated
zstd\Error: Unknown frame descriptor
zstd\Error: Unknown frame descriptor
zstd\Error: %s checksum
300
zstd\Error: the data is larger than the limit
["the data is truncated"]
zstd\Error: the data is truncated
zstd\Error: Unknown frame descriptor
zstd\Error: Unknown frame descriptor
zstd\Error: %s checksum
300
zstd\Error: the data is larger than the limit
zstd\Error: Unknown frame descriptor
[false,300,true]
ValueError: the limit must not be negative
