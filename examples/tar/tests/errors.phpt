--TEST--
Bad archives, failing sinks, and scripts that get in libarchive's way
--FILE--
<?php
require __DIR__ . '/show.inc';

use tar\{Entry, Reader, Writer};

show(fn () => contents(Reader::fromString(str_repeat('junk', 999))));
show(fn () => contents(Reader::fromString(substr(sample(), 0, 9000))));
show(fn () => Reader::fromString(sample())->read());
show(fn () => Reader::fromCallable(fn () => sample()));
show(fn () => Writer::toCallable(fn () => null)->begin(new Entry('short', 1))->write('ab'));

$writer = Writer::toCallable(fn () => throw new DomainException('the disk is full'));
show(fn () => $writer->add('large', str_repeat('x', 50_000)));
show(fn () => $writer->write('more'));

foreach (['next', 'close'] as $method) {
    [$reader, $pieces] = [null, str_split(sample(), 700)];
    $reader = Reader::fromCallable(function () use (&$reader, &$pieces, $method): string {
        $reader?->$method();
        return array_shift($pieces) ?? '';
    });
    show(fn () => contents($reader));
}
$reader = null;
--EXPECTF--
tar\Error: Unrecognized archive format
tar\Error: Truncated %s
LogicException: there is no current entry
LengthException: the piece is too long
tar\Error: the entry has room for 1 more bytes
DomainException: the disk is full
tar\Error: an earlier write has failed
LogicException: the reader is busy
Error: tar\Reader::close(): $this is in use%s
