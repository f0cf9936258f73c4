<?php
// Streams of a web server's log, in pieces. All sides have a window of 15 bits and a memLevel of 8, and do not flush.
require_once __DIR__ . '/deflaters.php';

const DEFLATE_STREAM = 256 * 1024, DEFLATE_PIECE = 4096, DEFLATE_LEVEL = 6;

function deflate_job(int $streams): Job
{
    $text = access_log(DEFLATE_STREAM);
    file_put_contents($path = scratch('input.log'), $text);
    [$pieces, $packed] = [str_split($text, DEFLATE_PIECE), zlib\compress($text, DEFLATE_LEVEL)];
    $side = fn (Closure $deflate): Closure => function (Meter $meter) use ($deflate, $pieces): string {
        $meter->start();
        $deflated = $deflate($pieces);
        $meter->stop();
        return $deflated;
    };
    return new Job(
        sides: [
            'psi' => $side(deflate_with_psi(...)),
            'own' => extension_loaded('zlib') ? $side(deflate_with_own(...)) : null,
            'FFI' => extension_loaded('ffi') ? $side(deflate_with_ffi(...)) : null,
        ],
        expected: $packed,
        floors: ['floor' => ['zlib', $path, DEFLATE_PIECE, DEFLATE_LEVEL]],
        checksum: (string) crc32($packed),
        seconds: 10,
        parts: $streams,
    );
}

function access_log(int $bytes): string
{
    mt_srand(1);
    $format = "192.0.2.%d - - [%d] \"GET /items/%d HTTP/1.1\" 200 %d\n";
    for ($text = '', $time = 1_700_000_000; strlen($text) < $bytes; $time += mt_rand(0, 2)) {
        $text .= sprintf($format, mt_rand(1, 254), $time, mt_rand(1, 5000), mt_rand(200, 9000));
    }
    return substr($text, 0, $bytes);
}
