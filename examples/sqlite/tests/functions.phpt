--TEST--
SQL functions written in PHP work as they do with PHP's SQLite3
--EXTENSIONS--
sqlite3
--FILE--
<?php
require __DIR__ . '/show.inc';

without_leaks(function () {
    [$ours, $theirs] = [sqlite\Db::open(), new SQLite3(':memory:')];
    foreach ([$ours, $theirs] as $db) {
        $db->createFunction('same', fn (mixed $value) => $value, 1);
        $db->createFunction('types', fn (mixed ...$values) => implode(' ', array_map(get_debug_type(...), $values)));
        $db->createFunction('reverse', 'strrev', 1);
    }
    $sql = "SELECT same(1), same(2.0), same('x'), same(''), same(NULL), types(1, 2.0, 'x', x'00', NULL), reverse('ab')";
    show(fn () => rows($ours, $sql));
    show(fn () => rows($ours, $sql) === rows($theirs, $sql));
    show(fn () => rows($ours, "SELECT same(1 << 62), same(x'610062'), types()"));

    // It captures its own connection, so only the cycle collector can free the two.
    $ours->createFunction('factorial', fn (int $n) => $n ? $n * rows($ours, "SELECT factorial($n - 1)")[0][0] : 1);
    show(fn () => rows($ours, 'SELECT factorial(10)'));

    $ours->createFunction('fail', fn () => throw new LogicException('from PHP', 7));
    $ours->createFunction('list', fn () => []);
    show(fn () => rows($ours, 'SELECT fail()'));
    show(fn () => $ours->exec('SELECT fail()'));
    show(fn () => rows($ours, 'SELECT list()'));
    show(fn () => rows($ours, 'SELECT same(1, 2)'));
    show(fn () => $ours->createFunction('wide', 'max', -2));
});
--EXPECTF--
[[1,2.0,"x","",null,"int float string string null","ba"]]
true
[[4611686018427387904,"a\u0000b",""]]
[[3628800]]
LogicException 7: from PHP
LogicException 7: from PHP
sqlite\Error 1: the PHP function must return a scalar or null
sqlite\Error 1: wrong number of arguments to function same()
sqlite\Error 21: %s
memory used: 0
