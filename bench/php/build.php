<?php
// What a binding costs before its first call. The dependencies are built beforehand, and are not in the times.
require __DIR__ . '/generated.php';

const CHECKS = 2;
const STARTS = 50;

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

$extensions = ['examples/sqlite' => Extension::example('sqlite'), 'examples/git' => Extension::example('git')];
foreach ([1, 100, 1000] as $count) {
    $extensions["generated, $count"] = many_functions($count);
}
foreach ([3, 9] as $depth) {
    $extensions["512 ints, $depth deep"] = nested_struct($depth);
}
// Only the first run of each builds any dependencies.
$extensions['generated, 1']->cargo('check');
$extensions['generated, 1']->cargo('build');

echo 'PHP ', PHP_VERSION, "\n";
row('after an edit', 'check, s', 'build, s', 'size, KiB', 'stripped', 'start-up, ms');
foreach ($extensions as $label => $extension) {
    $extension->cargo('check');
    $check = min(array_map(fn (): float => seconds_after_an_edit($extension, 'check'), range(1, CHECKS)));
    $build = seconds_after_an_edit($extension, 'build');
    $library = $extension->build();
    row($label, $check, $build, ...[...kibibytes($library), start_up_milliseconds($library)]);
}

$includes = preg_split('/\s+/', trim($argv[1]));
$handlers = scratch('generated_1000/handlers');
$compile = ['cc', '-O2', '-shared', '-fPIC', '-D_GNU_SOURCE', ...$includes, "$handlers.c", '-o', "$handlers.so"];
row('the 1000 in C, cc -O2', null, seconds(fn () => execute($compile)), ...kibibytes("$handlers.so"));
