--TEST--
exec hands each row to a callable, which may throw or query
--FILE--
<?php
require __DIR__ . '/show.inc';

without_leaks(function () {
    $db = sqlite\Db::open();
    $db->exec("CREATE TABLE t (id, name); INSERT INTO t VALUES (1, 'one'), (2, NULL); SELECT * FROM t");
    $db->exec('SELECT * FROM t', fn (array $values, array $names) => show(fn () => array_combine($names, $values)));
    $db->exec('SELECT id FROM t', fn (array $values) => show(fn () => rows($db, "SELECT $values[0] * 10")));

    show(fn () => $db->exec('SELECT * FROM t; DELETE FROM t', fn () => throw new LogicException('enough', 7)));
    show(fn () => $db->exec('SELECT * FROM t', fn () => $db->close()));
    show(fn () => rows($db, 'SELECT count(*) FROM t'));
});
--EXPECT--
{"id":"1","name":"one"}
{"id":"2","name":null}
[[10]]
[[20]]
LogicException 7: enough
Error
[[2]]
memory used: 0
