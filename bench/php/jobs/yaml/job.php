<?php
// A document into PHP's values.
require_once __DIR__ . '/document.php';
require_once __DIR__ . '/FfiLoader.php';

function yaml_job(int $bytes): Job
{
    [$text, $value] = yaml_document($bytes);
    file_put_contents($path = scratch('input.yaml'), $text);
    $side = fn (Closure $load): Closure => function (Meter $meter) use ($load, $text): mixed {
        $meter->start();
        $loaded = $load($text);
        $meter->stop();
        return $loaded;
    };
    return new Job(
        sides: [
            'psi' => $side(yaml\load(...)),
            'own' => extension_loaded('yaml') ? $side(yaml_parse(...)) : null,
            'FFI' => extension_loaded('ffi') ? $side((new FfiLoader())->load(...)) : null,
        ],
        expected: $value,
        floors: ['floor' => ['yaml', $path]],
        checksum: (string) yaml_nodes($value),
        seconds: 8,
    );
}

/** A key is a node too. */
function yaml_nodes(mixed $value): int
{
    if (!is_array($value)) {
        return 1;
    }
    return 1 + (array_is_list($value) ? 0 : count($value)) + array_sum(array_map(yaml_nodes(...), $value));
}
