--TEST--
Bad SQL and bad arguments throw
--FILE--
<?php
require __DIR__ . '/show.inc';

without_leaks(function () {
    show(fn () => sqlite\Db::open(__DIR__ . '/missing/file.db'));
    show(fn () => sqlite\Db::open(readOnly: true)->exec('CREATE TABLE t (id)'));

    $db = sqlite\Db::open();
    $db->exec('CREATE TABLE t (id UNIQUE); INSERT INTO t VALUES (1)');
    show(fn () => $db->exec('SELEKT'));
    show(fn () => $db->exec("SELECT 1\0; DROP TABLE t"));
    show(fn () => $db->prepare('SELECT * FROM missing'));
    show(fn () => $db->prepare('-- nothing'));
    show(fn () => $db->prepare("SELECT fts3_tokenizer('simple', ?)"));

    $insert = $db->prepare('INSERT INTO t VALUES (?)');
    show(fn () => $insert->bind(2, 1));
    show(fn () => $insert->bindBlob(0, ''));
    show(fn () => $insert->bind(1, []));
    show(fn () => $insert->position(':id'));
    show(fn () => [$insert->bind(1, 1), $insert->step()]);
    show(fn () => [$insert->reset(), $insert->bind(1, 2), $insert->step()]);

    $query = $db->prepare('SELECT id FROM t WHERE id > ?');
    $query->bind(1, 0);
    show(fn () => $query->column(0));
    $query->step();
    show(fn () => $query->column(1));
    show(fn () => $query->columnName(-1));
    show(fn () => $query->bind(1, 5));
});
--EXPECTF--
sqlite\Error 14: unable to open database file
sqlite\Error 8: attempt to write a readonly database
sqlite\Error 1: near "SELEKT": syntax error
ValueError
sqlite\Error 1: no such table: missing
sqlite\Error 21: there is no statement in the SQL
sqlite\Error 1: %s fts3_tokenizer%S
sqlite\Error 25: %s out of range
sqlite\Error 25: %s out of range
ValueError
sqlite\Error 25: no such parameter
sqlite\Error 19: UNIQUE constraint failed: t.id
[null,null,false]
ValueError
ValueError
ValueError
sqlite\Error 21: %s
memory used: 0
