--TEST--
Files are found, described and removed by name
--SKIPIF--
<?php if (PHP_ZTS) echo "skip a thread-safe PHP's chdir() does not move C";
--FILE--
<?php
require __DIR__ . '/show.inc';

enter_scratch_folder();
posix\mkdir('folder');
file_put_contents('folder/a.txt', 'four');
touch('folder/b.txt');
touch('folder/a.txt', 1_000_000_000);
symlink('folder/a.txt', 'link');

$status = posix\stat('link');
show(fn () => [$status['st_size'], $status['st_mtim'], $status['st_ino'] === fileinode('folder/a.txt')]);
show(fn () => ($status['st_mode'] & posix\S_IFMT) === posix\S_IFREG);
show(fn () => (posix\stat('link', follow: false)['st_mode'] & posix\S_IFMT) === posix\S_IFLNK);
show(fn () => posix\realpath('link') === getcwd() . '/folder/a.txt');
show(fn () => posix\realpath('missing'));

show(fn () => [posix\glob('*/*.txt'), posix\glob('f*', posix\GLOB_MARK), posix\glob('nothing*')]);
show(fn () => posix\glob('*', -1));
show(fn () => posix\glob(str_repeat('*/', 100_000)));

$folder = posix\Directory::open('folder');
for ($names = []; ($name = $folder->read()) !== null; $names[] = $name);
sort($names);
$folder->rewind();
show(fn () => [$names, in_array($folder->read(), $names, true)]);

show(fn () => errno_of(fn () => posix\Directory::open('link')) === posix\ENOTDIR);
show(fn () => errno_of(fn () => posix\rmdir('folder')) === posix\ENOTEMPTY);
array_map(posix\unlink(...), posix\glob('folder/*'));
posix\rmdir('folder');
show(fn () => posix\stat('folder'));
show(fn () => posix\stat("link\0"));
--EXPECT--
[4,{"tv_sec":1000000000,"tv_nsec":0},true]
true
true
true
posix\Error 2: No such file or directory
[["folder/a.txt","folder/b.txt"],["folder/"],[]]
ValueError
ValueError
[[".","..","a.txt","b.txt"],true]
true
true
posix\Error 2: No such file or directory
ValueError
