<?php

use lmdb\{Cursor, Environment, Transaction};

require __DIR__ . '/sweep.inc';

function transaction(int $flags = 0): Transaction
{
    $txn = Transaction::begin(Environment::open('.'), $flags);
    if ($flags === 0) {
        $txn->put($txn->dbiOpen(null, 0), 'key', 'value', 0);
        $txn->put($txn->dbiOpen('many', lmdb\MDB_CREATE | lmdb\MDB_DUPSORT), 'key', 'value', 0);
    }
    return $txn;
}

function positioned(int $database): Cursor
{
    $cursor = Cursor::open(transaction(), $database);
    $cursor->get(lmdb\MDB_FIRST);
    return $cursor;
}

mkdir($template = "$argv[1]/lmdb");
$handles = [
    Environment::class => [fn () => Environment::open('.')],
    Transaction::class => [transaction(...), fn () => transaction(lmdb\MDB_RDONLY)],
    Cursor::class => [
        fn () => positioned(2),
        fn () => positioned(1),
        fn () => Cursor::open(transaction(), 2),
        fn () => Cursor::open(transaction(lmdb\MDB_RDONLY), 1),
    ],
];
$usual = fn (ReflectionParameter $parameter) => ['dbi' => 1, 'key' => 'key', 'size' => 1 << 20][$parameter->name] ?? null;
$unusual = fn (ReflectionParameter $parameter) => match ($parameter->name) {
    'move' => range(0, 20),
    'flags' => array_map(fn (int $bit) => 1 << $bit, range(0, 24)),
    default => [],
};
(new Sweep($handles, $usual, $unusual))->run('lmdb', $template);
