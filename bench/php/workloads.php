<?php
require_once __DIR__ . '/Workload.php';

// `$c` is the FFI instance. FFI gets its buffers outside the loop, as a careful user's code would.
$peek = fn (string $size, int $length): Workload => new Workload(
    "string in, $size",
    setup: "\$s = str_repeat('a', $length);",
    call: '$r = NS\peek($s);',
    ffi_call: '$r = $c->yard_peek($s, \strlen($s));',
    expected: 2 * ord('a'),
);

return [
    new Workload('noop', call: 'NS\noop();', ffi_call: '$c->yard_noop();', check: '$i - $n', expected: 0),
    new Workload(
        'two ints',
        call: '$r = NS\add($i, 7);',
        ffi_call: '$r = $c->yard_add($i, 7);',
        check: '$r - $i',
        expected: 6,
    ),
    new Workload(
        'two floats',
        setup: '$v = 1.5;',
        call: '$r = NS\scale($v, 2.0);',
        ffi_call: '$r = $c->yard_scale($v, 2.0);',
        expected: 3.0,
    ),
    $peek('16 B', 16),
    $peek('1 MiB', 1 << 20),
    new Workload(
        'string out',
        setup: '$k = 0;',
        call: '$r = NS\name($k);',
        ffi_call: '$r = $c->yard_name($k);',
        expected: 'all is well',
    ),
    new Workload(
        'int by reference',
        call: '$r = NS\divide(17, 5, $o);',
        ffi_setup: '$b = $c->new("int32_t"); $p = FFI::addr($b);',
        ffi_call: '$r = $c->yard_divide(17, 5, $p); $o = $b->cdata;',
        check: '[$r, $o]',
        expected: [3, 2],
    ),
    new Workload(
        'owned string out',
        setup: '$s = "example.org";',
        call: '$r = NS\copy($s, $o);',
        ffi_setup: '$b = $c->new("char *"); $p = FFI::addr($b);',
        ffi_call: '$r = $c->yard_copy($s, $p); $o = FFI::string($b); $c->yard_release($b);',
        check: '[$r, $o]',
        expected: [0, 'example.org'],
    ),
    new Workload(
        'buffer out, 64 KiB',
        call: '$r = NS\fill(65536);',
        ffi_setup: '$b = $c->new("char[65536]");',
        ffi_call: '$r = FFI::string($b, $c->yard_fill($b, 65536));',
        expected: str_repeat('x', 65536),
    ),
    new Workload(
        'struct to array',
        setup: '$k = 3;',
        call: '$r = NS\make_box($k);',
        ffi_call: '$b = $c->yard_make_box($k);
            $r = ["x" => $b->x, "y" => $b->y, "width" => $b->width, "height" => $b->height, "weight" => $b->weight];',
        expected: ['x' => 1, 'y' => 2, 'width' => 3, 'height' => 3, 'weight' => 0.5],
    ),
    new Workload(
        'array to struct',
        setup: '$a = ["x" => 1, "y" => 2, "width" => 3, "height" => 4, "weight" => 0.5];',
        call: '$r = NS\area($a);',
        ffi_setup: '$b = $c->new("yard_box"); $p = FFI::addr($b);',
        ffi_call: '$b->x = $a["x"]; $b->y = $a["y"]; $b->width = $a["width"]; $b->height = $a["height"];
            $b->weight = $a["weight"]; $r = $c->yard_area($p);',
        expected: 12,
    ),
    new Workload(
        'list in, 1000 ints',
        setup: '$a = range(1, 1000);',
        call: '$r = NS\sum($a);',
        ffi_setup: '$b = $c->new("int32_t[1000]");',
        ffi_call: 'foreach ($a as $k => $v) { $b[$k] = $v; } $r = $c->yard_sum($b, 1000);',
        expected: 500500,
    ),
    new Workload(
        'handle call',
        setup: '$h = NS\counter_new();',
        call: '$r = NS\counter_add($h, 1);',
        ffi_setup: '$h = $c->yard_counter_new();',
        ffi_call: '$r = $c->yard_counter_add($h, 1);',
        check: '$r - $i',
        expected: 0,
    ),
    new Workload(
        'callback, 1000 times',
        setup: '$f = static fn (int $x): int => $x;',
        call: '$r = NS\each(1000, $f);',
        ffi_call: '$r = $c->yard_each(1000, $f);',
        expected: 499500,
    ),
];
