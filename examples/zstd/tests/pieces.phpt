--TEST--
Compressing and restoring piece by piece
--FILE--
<?php
require __DIR__ . '/show.inc';

use zstd\{Compressor, Decompressor};

// From `printf hello | zstd`.
show(fn () => (new Decompressor())->add(hex2bin('28b52ffd045829000068656c6c6fa36d9f88')));

$text = implode(' ', range(1, 50_000));
$compressor = new Compressor(Compressor::FASTEST);
$packed = implode(array_map($compressor->add(...), str_split($text, 1000))) . $compressor->finish();
show(fn () => [$compressor->bytesIn === strlen($text), $compressor->bytesOut === strlen($packed)]);
foreach ([7, 1 << 20] as $size) {
    $decompressor = new Decompressor();
    $restored = implode(array_map($decompressor->add(...), str_split($packed, $size)));
    show(fn () => [$restored === $text, $decompressor->isComplete, $decompressor->finish()]);
}

// A flush makes everything readable, also when that fills the example's buffer exactly.
$decompressor = new Decompressor();
foreach ([1, 32768, 65536] as $size) {
    $piece = str_repeat("\0", $size);
    show(fn () => [$decompressor->add($compressor->add($piece) . $compressor->flush()) === $piece, $decompressor->isComplete]);
}
show(fn () => $compressor->level = 5);
show(fn () => $compressor->checksum = false);
show(fn () => [$decompressor->add($compressor->finish('a') . $compressor->finish() . $compressor->finish('b'))]);
show(fn () => [$decompressor->add(''), $decompressor->isComplete]);

$compressor = new Compressor();
show(fn () => $compressor);
$size = strlen($compressor->finish('abc'));
$compressor->checksum = false;
show(fn () => $size - strlen($compressor->finish('abc')));
$compressor->level -= 10;
$fast = $compressor->finish($text);
$compressor->level = 9;
show(fn () => strlen($compressor->finish($text)) < strlen($fast));
show(fn () => $compressor->level = 23);
show(fn () => $compressor->bytesIn = 0);
show(fn () => [$compressor->level, Compressor::BEST]);
--EXPECTF--
"hello"
[true,true]
[true,true,null]
[true,true,null]
[true,false]
[true,false]
[true,false]
LogicException: finish the frame first
LogicException: finish the frame first
["ab"]
["",true]
{"level":3,"checksum":true,"bytesIn":0,"bytesOut":0}
4
true
ValueError: the level must be between -%d and 22
Error: %s zstd\Compressor::$bytesIn%S
[9,19]
