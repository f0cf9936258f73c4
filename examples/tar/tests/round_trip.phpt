--TEST--
What is written, the system's tar and the reader read alike
--FILE--
<?php
require __DIR__ . '/show.inc';

use tar\{Entry, Reader, Type, Writer};

$files = ['folder/' => '', 'folder/small' => "a\0b", 'large' => str_repeat('0123456789', 9000), 'link' => ''];
$fill = function (Writer $writer) use ($files): void {
    $link = new Entry('link', type: Type::Symlink);
    $link->setSymlink('large');
    $writer->begin(new Entry('folder', type: Type::Directory))->add('folder/small', "a\0b", 0600, 86400);
    $writer->begin(new Entry('large', 90_000))->write('012')->write(substr($files['large'], 3))->begin($link)->close();
};

$fill(Writer::open($path = tempnam(sys_get_temp_dir(), 'psi')));
show(fn () => explode("\n", trim(shell_exec('tar --list --file ' . escapeshellarg($path)))));
show(fn () => shell_exec('tar --extract --to-stdout --file ' . escapeshellarg($path) . ' large') === $files['large']);

$bytes = '';
$fill(Writer::toCallable(function (string $more) use (&$bytes): void {
    $bytes .= $more;
}));
$pieces = str_split($bytes, 700);
$readers = [Reader::open($path), Reader::fromString($bytes), Reader::fromStream(fopen($path, 'r'))];
$readers[] = Reader::fromCallable(function () use (&$pieces): string {
    return array_shift($pieces) ?? '';
});
show(fn () => array_map(fn (Reader $reader) => contents($reader) === $files, $readers));

// The entries outlive their reader.
$entries = iterator_to_array(Reader::open($path));
show(fn () => [$entries['folder/small'], $entries['link']->type->name, $entries['link']->symlink()]);
unlink($path);
--EXPECT--
["folder\/","folder\/small","large","link"]
true
[true,true,true,true]
[{"path":"folder\/small","size":3,"type":32768,"mtime":86400,"permissions":384},"Symlink","large"]
