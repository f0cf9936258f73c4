--TEST--
A Deflater takes data in pieces of any size
--FILE--
<?php
require __DIR__ . '/show.inc';

function deflate_in_pieces(zlib\Deflater $deflater, string $data, int $size): string
{
    return implode(array_map($deflater->add(...), str_split($data, $size))) . $deflater->finish();
}

// One object serves for all, as each stream starts afresh.
$deflater = new zlib\Deflater();
$samples = ['empty' => '', 'noise' => random_bytes(200_000), 'text' => implode(' ', range(1, 50_000))];
foreach ($samples as $name => $data) {
    $is_same = fn (int $size): bool => deflate_in_pieces($deflater, $data, $size) === zlib\compress($data);
    show(fn (): array => [$name, ...array_map($is_same, [7, 4096, 1_000_000])]);
}
show(fn (): bool => $deflater->finish($samples['noise']) === zlib\compress($samples['noise']));
show(fn (): string => zlib\uncompress($deflater->add('a') . $deflater->add('') . $deflater->finish('b'), 2));

// Level 0 adds 11 bytes, so one of these ends just where the object's buffer does.
$stored = new zlib\Deflater(level: 0);
$survives = fn (int $size): bool
    => zlib\uncompress($stored->finish(str_repeat('a', $size)), $size) === str_repeat('a', $size);
show(fn (): array => array_unique(array_map($survives, range(16_360, 16_390))));

show(fn (): bool => (new zlib\Deflater(1))->finish($samples['text']) === zlib\compress($samples['text'], 1));
show(fn (): object => new zlib\Deflater(10));
show(fn (): object => new zlib\Deflater(-2));
--EXPECT--
["empty",true,true,true]
["noise",true,true,true]
["text",true,true,true]
true
"ab"
[true]
true
ValueError
ValueError
