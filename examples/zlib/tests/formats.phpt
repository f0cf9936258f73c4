--TEST--
A gzip file is told by its first bytes
--FILE--
<?php
require __DIR__ . '/show.inc';

show(fn () => array_map(zlib\is_gzip(...), [shell_exec('printf text | gzip'), 'text', "\x1f", '']));
--EXPECT--
[true,false,false,false]
