<?php
// What a binding costs before its first call. The dependencies are built beforehand, and are not in the times.
require __DIR__ . '/Extension.php';

const CHECKS = 3;
const STARTS = 200;

/** A binding of `$count` functions in five shapes, and the C library for it. */
function generated(int $count): Extension
{
    $shapes = [
        ['int NAME(int a, int b)', 'return a ^ b;', '(int $a, int $b): int => NAME($a, $b);'],
        ['long NAME(const char *s, long n)', 'return n + *s;', '(string $s): int => NAME($s, strlen($s));'],
        ['const char *NAME(int a)', 'return a ? "text" : 0;', '(int $a = 0): ?string => NAME($a);'],
        ['int NAME(double *out)', '*out = 1; return 0;', '(float &$out): int => NAME(&$out);'],
        ['struct point NAME(struct point p)', 'return p;', '(array $point): array => NAME($point);'],
    ];
    [$name, $header, $library, $functions] = ["generated_$count", "struct point { int x, y; };\n", '', ''];
    for ($index = 0; $index < $count; $index++) {
        [$prototype, $body, $impl] = str_replace('NAME', "generated_f$index", $shapes[$index % count($shapes)]);
        $header .= "$prototype;\n";
        $library .= "$prototype { $body }\n";
        $functions .= "    function generated::f$index$impl\n";
    }
    $path = scratch("$name/library");
    $block = "psi::psi! {\n    lib \"$path.so\";\n    #include \"library.h\"\n$functions}";
    $extension = new Extension($name, [
        'library.h' => $header,
        'library.c' => "#include \"library.h\"\n$library",
        'src/lib.rs' => "$block\npsi::module!();\n",
    ]);
    execute(['cc', '-shared', '-fPIC', "$path.c", '-o', "$path.so"]);
    return $extension;
}

function seconds(Closure $work): float
{
    $start = hrtime(true);
    $work();
    return (hrtime(true) - $start) / 1e9;
}

function seconds_after_an_edit(Extension $extension, string $subcommand): float
{
    $extension->edit();
    return seconds(fn () => $extension->cargo($subcommand));
}

/** The fastest start of PHP with the extension, less the fastest without. It includes loading the C library. */
function start_up_milliseconds(string $library): float
{
    // PHP only warns about an extension that does not load.
    $is_loaded = 'exit(extension_loaded($argv[1]) ? 0 : 1);';
    execute([PHP_BINARY, '-n', '-d', "extension=$library", '-r', $is_loaded, substr(basename($library, '.so'), 3)]);

    [$bare, $loaded] = [INF, INF];
    for ($start = 0; $start < STARTS; $start++) {
        $bare = min($bare, seconds(fn () => execute([PHP_BINARY, '-n', '-r', ';'])));
        $loaded = min($loaded, seconds(fn () => execute([PHP_BINARY, '-n', '-d', "extension=$library", '-r', ';'])));
    }
    return ($loaded - $bare) * 1000;
}

/** @return list<string> The size as built, and without symbols. */
function kibibytes(string $library): array
{
    execute(['strip', $library, '-o', $stripped = scratch('stripped.so')]);
    clearstatcache();
    return array_map(fn (string $file): string => (string) intdiv(filesize($file), 1024), [$library, $stripped]);
}

$extensions = ['examples/sqlite' => Extension::sqlite()];
foreach ([1, 100, 1000] as $count) {
    $extensions["generated, $count"] = generated($count);
}
// Only the first run of each builds any dependencies.
$extensions['generated, 1']->cargo('check');
$extensions['generated, 1']->cargo('build');

echo 'PHP ', PHP_VERSION, ", release profile\n";
row('after an edit', 'check, s', 'build, s', 'size, KiB', 'stripped', 'start-up, ms');
foreach ($extensions as $label => $extension) {
    $check = min(array_map(fn (): float => seconds_after_an_edit($extension, 'check'), range(1, CHECKS)));
    $build = seconds_after_an_edit($extension, 'build');
    $library = $extension->build();
    row($label, $check, $build, ...[...kibibytes($library), start_up_milliseconds($library)]);
}
