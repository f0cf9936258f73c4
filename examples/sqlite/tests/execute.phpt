--TEST--
A statement runs with a row of parameters, or with many
--FILE--
<?php
require __DIR__ . '/show.inc';

without_leaks(function () {
    $db = new sqlite\Db();
    $db->exec('CREATE TABLE pets (name UNIQUE, age)');
    $insert = $db->prepare('INSERT INTO pets VALUES (:name, :age)');
    $insert->execute(['Rex', 3]);
    $insert->executeAll([[':age' => 0.5, ':name' => 'Tom'], ['Bo', null]]);
    $insert->executeAll([]);

    // The rows before a failure stay, and the statement can be used again.
    show(fn () => $insert->executeAll([['Ada', 1], ['Rex', 2], ['Max', 3]]));
    show(fn () => $insert->executeAll([['Eve', 1], 'no row']));
    show(fn () => $insert->execute(['Max']));
    show(fn () => rows($db, 'SELECT * FROM pets ORDER BY rowid'));

    $meddling = null;
    $db->createFunction('meddle', function () use (&$meddling) {
        return $meddling->execute();
    });
    $meddling = $db->prepare('SELECT meddle()');
    show(fn () => $meddling->executeAll([[]]));
    $meddling = null;
});
--EXPECT--
sqlite\Error 19: UNIQUE constraint failed: pets.name
TypeError
ValueError
[["Rex",3],["Tom",0.5],["Bo",null],["Ada",1],["Eve",1]]
ValueError
memory used: 0
