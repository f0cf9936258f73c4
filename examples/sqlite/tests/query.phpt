--TEST--
A query's rows come in a foreach
--FILE--
<?php
require __DIR__ . '/show.inc';

without_leaks(function () {
    $db = new sqlite\Db();
    $db->query('CREATE TABLE pets (name UNIQUE, age)');
    $db->query('INSERT INTO pets VALUES (?, ?), (?, ?)', ['Rex', 3, 'Tom', 0.5]);
    $db->query('INSERT INTO pets VALUES (:name, :age)', [':age' => null, ':name' => 'Bo']);
    foreach ($db->query('SELECT * FROM pets WHERE name > ? ORDER BY name', ['B']) as $index => $row) {
        show(fn () => [$index, $row]);
    }
    show(fn () => [...$db->query('SELECT * FROM pets WHERE 0')]);
    show(fn () => [...(new sqlite\Db())->query('SELECT 42 AS answer')]);

    show(fn () => new sqlite\Db(__DIR__ . '/missing/file.db'));
    show(fn () => (new sqlite\Db(readOnly: true))->query('CREATE TABLE t (id)'));
    show(fn () => $db->query('SELEKT'));
    show(fn () => $db->query('INSERT INTO pets VALUES (?, 1)', ['Rex']));
    show(fn () => $db->query('SELECT ?, ?', [1]));
    show(fn () => $db->query('SELECT ?', [[]]));
    show(fn () => $db->query('SELECT ?', [5 => 1]));
    show(fn () => $db->query('SELECT :a', [':b' => 1]));
    show(fn () => $db->query('SELECT :a, :b', [1, ':a' => 2]));

    // Rows are fetched as the loop goes, and a failure comes out of it.
    $db->createFunction('risky', fn (int $n) => $n < 3 ? $n : throw new DomainException("not $n"));
    show(function () use ($db) {
        foreach ($db->query('SELECT risky(rowid) AS n FROM pets NOT INDEXED') as $row) {
            echo $row['n'], "\n";
        }
    });

    // An SQL function cannot step the query that called it.
    $loop = null;
    $db->createFunction('meddle', function () use (&$loop) {
        return $loop?->next();
    });
    $loop = $db->query('SELECT meddle() FROM pets')->getIterator();
    show(fn () => [...$loop]);
    $loop = null;

    // A loop that is left holds no lock, and cannot start again.
    $rows = $db->query('SELECT * FROM pets');
    foreach ($rows as $row) {
        break;
    }
    show(fn () => $db->exec('DROP TABLE pets'));
    show(fn () => [...$rows]);
    show(fn () => $db->close());
    unset($rows);
    show(fn () => $db->close());
});
--EXPECT--
[0,{"name":"Bo","age":null}]
[1,{"name":"Rex","age":3}]
[2,{"name":"Tom","age":0.5}]
[]
[{"answer":42}]
sqlite\Error 14: unable to open database file
sqlite\Error 8: attempt to write a readonly database
sqlite\Error 1: near "SELEKT": syntax error
sqlite\Error 19: UNIQUE constraint failed: pets.name
ValueError
ValueError
sqlite\Error 25: column index out of range
sqlite\Error 25: no such parameter
ValueError
1
2
DomainException 0: not 3
Error
null
LogicException 0: the rows can be read only once
Error
null
memory used: 0
