--TEST--
Streams are objects, and variadic arguments reach fprintf
--FILE--
<?php
require __DIR__ . '/../checks.inc';
$path = tempnam(sys_get_temp_dir(), 'psi');
gives([3, 13, 0, null, "a\0bwor 42 0.50|\n"], function () use ($path) {
    $stream = stream\open($path, 'w');
    $written = [stream\write($stream, "a\0b"), stream\format($stream, "%.*s %ld %.2f|\n", 3, 'world', 42, .5)];
    return [...$written, stream\close($stream), $stream, file_get_contents($path)];
});
gives([2, "a\0bw", "or 42 0.50|\n"], function () use ($path) {
    $stream = stream\open($path);
    $count = stream\read($stream, $bytes, 2, 2);
    stream\line($stream, $line);
    stream\close($stream);
    return [$count, $bytes, $line];
});
gives([null, psi\ENOTDIR], fn () => [stream\open("$path/within"), last\error()]);

$stream = stream\open($path);
throws(ValueError::class, 'too large', fn () => stream\read($stream, $bytes, -1));
throws(ValueError::class, 'too large', fn () => stream\read($stream, $bytes, PHP_INT_MAX, PHP_INT_MAX));
stream\close($stream);
unlink($path);
echo "done";
--EXPECT--
done
