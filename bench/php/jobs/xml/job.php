<?php
// A document through handlers that count its start tags, attributes, end tags and bytes of text.
require_once __DIR__ . '/document.php';
require_once __DIR__ . '/parsers.php';

/** libxml2 refuses ten megabytes at once, so every side gets pieces. */
const XML_PIECE = 64 * 1024;

function xml_job(int $bytes): Job
{
    [$text, $counts] = xml_document($bytes);
    file_put_contents($path = scratch('input.xml'), $text);
    $pieces = str_split($text, XML_PIECE);
    $side = fn (Closure $parse): Closure => function (Meter $meter) use ($parse, $pieces): array {
        $meter->start();
        $counted = $parse($pieces);
        $meter->stop();
        return $counted;
    };
    return new Job(
        sides: [
            'psi' => $side(parse_with_psi(...)),
            'own' => extension_loaded('xml') ? $side(parse_with_own(...)) : null,
            'FFI' => extension_loaded('ffi') ? $side(parse_with_ffi(...)) : null,
        ],
        expected: $counts,
        floors: ['floor' => ['expat', $path, XML_PIECE], 'own-floor' => ['libxml2', $path, XML_PIECE]],
        checksum: implode(' ', $counts),
        seconds: 18,
    );
}
