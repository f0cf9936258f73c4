--TEST--
All five types of value go in and out as they do with PHP's SQLite3
--EXTENSIONS--
sqlite3
--FILE--
<?php
require __DIR__ . '/show.inc';

without_leaks(function () {
    [$ours, $theirs] = [sqlite\Db::open(), new SQLite3(':memory:')];
    $ours->exec('CREATE TABLE t (value)');
    $theirs->exec('CREATE TABLE t (value)');
    [$our_insert, $their_insert] = [$ours->prepare($sql = 'INSERT INTO t VALUES (:value)'), $theirs->prepare($sql)];

    $values = [PHP_INT_MIN, PHP_INT_MAX, true, 1.0, -1e300, 'münchen', '', null];
    foreach ([...$values, ["\0\xff"], ['']] as $value) {
        if (is_array($value)) {
            $our_insert->bindBlob(1, $value[0]);
            $their_insert->bindValue(1, $value[0], SQLITE3_BLOB);
        } else {
            $our_insert->bind($our_insert->position(':value'), $value);
            $their_insert->bindValue(':value', $value);
        }
        $our_insert->step();
        $our_insert->reset();
        $their_insert->execute();
    }

    $sql = 'SELECT value, typeof(value) AS type FROM t';
    show(fn () => rows($ours, $sql) === rows($theirs, $sql));
    show(fn () => implode(' ', array_column(rows($ours, $sql), 1)));
    show(fn () => [$ours->changes(), $ours->lastInsertId()] === [$theirs->changes(), $theirs->lastInsertRowID()]);

    [$query, $columns] = [$ours->prepare($sql), []];
    while ($query->step()) {
        $columns[] = [$query->column(0), $query->column(1)];
    }
    show(fn () => $columns === rows($theirs, $sql));
    show(fn () => [$query->columnCount(), $query->columnName(1), $query->row()]);

    $echo = $ours->prepare('SELECT ?');
    $echo->bind(1, "a\0b");
    show(fn () => [$echo->step(), $echo->column(0)]);

    $wide = sqlite\Db::open();
    $wide->exec("PRAGMA encoding = 'UTF-16'; CREATE TABLE t AS SELECT 'münchen', x'616263'");
    show(fn () => rows($wide, 'SELECT * FROM t'));
});
--EXPECT--
true
"integer integer integer real real text text null blob blob"
true
true
[2,"type",[]]
[true,"a\u0000b"]
[["münchen","abc"]]
memory used: 0
