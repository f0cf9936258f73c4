--TEST--
Files and pipes are read and written by descriptor
--SKIPIF--
<?php if (PHP_ZTS) echo "skip a thread-safe PHP's chdir() does not move C";
--FILE--
<?php
require __DIR__ . '/show.inc';

enter_scratch_folder();

$file = posix\open('data', posix\O_RDWR | posix\O_CREAT | posix\O_EXCL, 0600);
show(fn () => posix\write($file, "hello\0world"));
posix\fsync($file);
show(fn () => [file_get_contents('data'), decoct(fileperms('data') & 0777)]);
show(fn () => [posix\lseek($file, -5, posix\SEEK_END), posix\read($file, 100), posix\read($file, 100)]);
show(fn () => errno_of(fn () => posix\lseek($file, -1)) === posix\EINVAL);
show(fn () => posix\read($file, -1));
posix\close($file);
show(fn () => errno_of(fn () => posix\read($file, 1)) === posix\EBADF);
show(fn () => errno_of(fn () => posix\open('data', posix\O_CREAT | posix\O_EXCL)) === posix\EEXIST);
show(fn () => posix\open('missing'));
show(fn () => posix\open('data', mode: -1));

[$reading, $writing] = posix\pipe();
posix\write($writing, 'through');
posix\close($writing);
show(fn () => [posix\read($reading, 4), posix\read($reading, 4), posix\read($reading, 4)]);
show(fn () => errno_of(fn () => posix\lseek($reading, 0)) === posix\ESPIPE);
posix\close($reading);
--EXPECT--
11
["hello\u0000world","600"]
[6,"world",""]
true
ValueError
true
true
posix\Error 2: No such file or directory
ValueError
["thro","ugh",""]
true
