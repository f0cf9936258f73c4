--TEST--
glob takes nested rules and a callback, and is freed
--SKIPIF--
<?php if (PHP_ZTS) echo "skip a thread-safe PHP's chdir() does not move C";
--FILE--
<?php
require __DIR__ . '/../checks.inc';
$folder = sys_get_temp_dir() . '/psi-glob-' . getmypid();
mkdir($folder);
chdir($folder);
array_map('touch', ['b.txt', 'a.txt']);
symlink('loop', 'loop');

$matching = fn (string $wildcard, int $how, $found = null) => [paths\matching($wildcard, $how, $found), $found];
gives([0, ['gl_offs' => 0, 'gl_pathv' => ['a.txt', 'b.txt']]], fn () => $matching('*.txt', 0));
gives([psi\GLOB_NOMATCH, ['gl_offs' => 0, 'gl_pathv' => []]], fn () => $matching('*.png', 0));
$reserved = ['gl_offs' => 2, 'gl_pathv' => ['', '', 'a.txt']];
gives([0, $reserved], fn () => $matching('a.*', psi\GLOB_DOOFFS, ['gl_offs' => '2']));
gives([0, $reserved], fn () => $matching('a.*', psi\GLOB_DOOFFS, $reserved));

// A link to itself is a folder that not even root can open.
$report = function (mixed $answer) {
    $result = paths\matching('loop/*', 0, $found, function (...$arguments) use (&$seen, $answer) {
        $seen = $arguments;
        return $answer;
    });
    return [$result, $seen];
};
gives([psi\GLOB_ABORTED, ['loop', psi\ELOOP]], fn () => $report('1 or so'));
gives([psi\GLOB_NOMATCH, ['loop', psi\ELOOP]], fn () => $report(null));
throws(LogicException::class, 'no', fn () => paths\matching('loop/*', 0, $found, fn () => throw new LogicException('no')));

array_map('unlink', ['a.txt', 'b.txt', 'loop']);
rmdir($folder);
echo "done";
--EXPECT--
done
