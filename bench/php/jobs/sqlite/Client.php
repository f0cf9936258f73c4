<?php
/** A binding of SQLite, with a new database. Each checks for errors, and reads values without knowing their types. */
interface Client
{
    /** READWRITE, CREATE and NOMUTEX, as in the example. */
    public const OPEN_FLAGS = 0x2 | 0x4 | 0x8000;
    public const CREATE = 'CREATE TABLE item (id INTEGER, name TEXT, price REAL)';
    public const INSERT = 'INSERT INTO item VALUES (?, ?, ?)';
    public const SELECT = 'SELECT id, name, price FROM item';

    /** @param list<array{int, string, float}> $items */
    public function insert(array $items): void;

    /** Reads each row keyed by its columns' names, and adds up the ids, the names' lengths and the prices. */
    public function total(): float;
}
