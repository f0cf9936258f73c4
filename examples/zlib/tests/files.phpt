--TEST--
gzip reads what a Writer writes, and a Reader what gzip writes
--SKIPIF--
<?php if (PHP_ZTS) echo "skip a thread-safe PHP's chdir() does not move C";
--FILE--
<?php
require __DIR__ . '/show.inc';

enter_scratch_folder();

$writer = zlib\Writer::open('ours.gz');
$writer->write("first\n");
$writer->write('');
$writer->close();
zlib\Writer::open('ours.gz', append: true)->write("second\0\n");
show(fn () => shell_exec('gzip -dc ours.gz'));
show(fn () => $writer->write('after closing'));

exec('printf "one\ntwo\nthree" | gzip > theirs.gz');
$reader = zlib\Reader::open('theirs.gz');
show(fn () => [$reader->readLine(), $reader->readLine(2), $reader->read(3), $reader->read()]);
show(fn () => [$reader->read(), $reader->readLine()]);
show(fn () => $reader->read(-1));
show(fn () => $reader->readLine(0));
$reader->close();
show(fn () => $reader->read());

file_put_contents('cut.gz', substr(file_get_contents('theirs.gz'), 0, -10));
show(fn () => zlib\Reader::open('cut.gz')->read());
show(fn () => zlib\Reader::open('missing.gz'));
show(fn () => zlib\Writer::open("a\0b"));
--EXPECT--
"first\nsecond\u0000\n"
Error
["one\n","tw","o\nt","hree"]
["",null]
ValueError
ValueError
Error
zlib\Error -5: cut.gz: unexpected end of file
zlib\Error -1: No such file or directory
ValueError
