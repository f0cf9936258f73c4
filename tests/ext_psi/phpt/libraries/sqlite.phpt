--TEST--
SQLite calls back with a PHP value and lists of strings
--FILE--
<?php
require __DIR__ . '/../checks.inc';
sql\connect(':memory:', $connection);
$query = 'SELECT 1 AS a, NULL AS b UNION ALL SELECT 2, \'two\'';
$run = function (string $text, mixed $answer = null) use (&$connection) {
    $visitor = function (ArrayObject $rows, array $names, array $values) use ($answer) {
        $rows[] = array_combine($names, $values);
        return $answer;
    };
    return [sql\run($connection, $text, $visitor, $rows = new ArrayObject(), $complaint), $complaint, ...$rows];
};
gives([0, '', ['a' => '1', 'b' => ''], ['a' => '2', 'b' => 'two']], fn () => $run($query));
gives([psi\SQLITE_ABORT, 'query aborted', ['a' => '1', 'b' => '']], fn () => $run($query, ['not empty']));
gives([psi\SQLITE_ERROR, 'no such table: t'], fn () => $run('SELECT * FROM t'));
gives([0, ['a', 'b', '1', '', '2', 'two']], fn () => [sql\table($connection, $query, $cells), $cells]);

sql\disconnect($connection);
gives([null, [psi\SQLITE_MISUSE, '']], fn () => [$connection, $run($query)]);
echo "done";
--EXPECT--
done
