--TEST--
Whole files stream to and from gzip's format
--SKIPIF--
<?php if (PHP_ZTS) echo "skip a thread-safe PHP's chdir() does not move C";
--FILE--
<?php
require __DIR__ . '/show.inc';

enter_scratch_folder();

$samples = ['empty' => '', 'noise' => random_bytes(200_000), 'zeroes' => str_repeat("\0", 16 * 65_536)];
foreach ($samples as $name => $data) {
    file_put_contents($name, $data);
    zlib\gzip_file($name, "$name.ours");
    exec("gzip -dc < $name.ours > $name.from_ours && gzip < $name > $name.theirs", result_code: $status);
    zlib\gunzip_file("$name.theirs", "$name.from_theirs");
    $is_whole = fn (string $copy) => file_get_contents("$name.$copy") === $data;
    show(fn () => [$name, $status, $is_whole('from_ours'), $is_whole('from_theirs')]);
}

exec('(printf one | gzip; printf two | gzip) > joined.gz');
zlib\gunzip_file('joined.gz', 'joined');
show(fn () => file_get_contents('joined'));

file_put_contents('cut.gz', substr(file_get_contents('noise.ours'), 0, -1));
show(fn () => zlib\gunzip_file('cut.gz', 'out'));
show(fn () => zlib\gunzip_file('zeroes', 'out'));
show(fn () => zlib\gzip_file('missing', 'out'));
show(fn () => zlib\gzip_file('noise', 'out', level: 10));
show(fn () => file_exists('out'));
show(fn () => zlib\gzip_file('noise', 'noise'));
show(fn () => filesize('noise'));
--EXPECTF--
["empty",0,true,true]
["noise",0,true,true]
["zeroes",0,true,true]
"onetwo"
RuntimeException 0: unexpected end of file
RuntimeException 0: data error
RuntimeException 0: No such file or directory%S
RuntimeException 0: stream error
false
RuntimeException 0: File exists%S
200000
