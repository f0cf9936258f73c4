<?php
// The same work through three bindings of SQLite. Each checks for errors, and reads values without knowing their types.

const CREATE = 'CREATE TABLE item (id INTEGER, name TEXT, price REAL)';
const INSERT = 'INSERT INTO item VALUES (?, ?, ?)';
const SELECT = 'SELECT id, name, price FROM item';

interface Client
{
    /** @param list<array{int, string, float}> $rows */
    public function insert(array $rows): void;

    /** @return list<list<mixed>> */
    public function read(): array;
}

final class PsiClient implements Client
{
    private readonly sqlite\Db $db;

    public function __construct()
    {
        $this->db = sqlite\Db::open(':memory:');
        $this->db->exec(CREATE);
    }

    public function insert(array $rows): void
    {
        $this->db->exec('BEGIN');
        $insert = $this->db->prepare(INSERT);
        foreach ($rows as [$id, $name, $price]) {
            $insert->bind(1, $id);
            $insert->bind(2, $name);
            $insert->bind(3, $price);
            $insert->step();
            $insert->reset();
        }
        $this->db->exec('COMMIT');
    }

    public function read(): array
    {
        [$query, $rows] = [$this->db->prepare(SELECT), []];
        while ($query->step()) {
            $rows[] = $query->row();
        }
        return $rows;
    }
}

final class BuiltInClient implements Client
{
    private readonly SQLite3 $db;

    public function __construct()
    {
        $this->db = new SQLite3(':memory:');
        $this->db->enableExceptions(true);
        $this->db->exec(CREATE);
    }

    public function insert(array $rows): void
    {
        $this->db->exec('BEGIN');
        $insert = $this->db->prepare(INSERT);
        // Binding variables once is this class's fastest way.
        $insert->bindParam(1, $id, SQLITE3_INTEGER);
        $insert->bindParam(2, $name, SQLITE3_TEXT);
        $insert->bindParam(3, $price, SQLITE3_FLOAT);
        foreach ($rows as [$id, $name, $price]) {
            $insert->execute();
        }
        $this->db->exec('COMMIT');
    }

    public function read(): array
    {
        [$result, $rows] = [$this->db->query(SELECT), []];
        while ($row = $result->fetchArray(SQLITE3_NUM)) {
            $rows[] = $row;
        }
        return $rows;
    }
}

final class FfiClient implements Client
{
    private const OK = 0, ROW = 100, DONE = 101, INTEGER = 1, FLOAT = 2, NULL = 5, TRANSIENT = -1;
    private const DECLARATIONS = '
        typedef struct sqlite3 sqlite3;
        typedef struct sqlite3_stmt sqlite3_stmt;
        int sqlite3_open_v2(const char *, sqlite3 **, int, const char *);
        int sqlite3_close(sqlite3 *);
        const char *sqlite3_errmsg(sqlite3 *);
        int sqlite3_exec(sqlite3 *, const char *, void *, void *, char **);
        int sqlite3_prepare_v2(sqlite3 *, const char *, int, sqlite3_stmt **, const char **);
        int sqlite3_bind_int64(sqlite3_stmt *, int, int64_t);
        int sqlite3_bind_double(sqlite3_stmt *, int, double);
        int sqlite3_bind_text(sqlite3_stmt *, int, const char *, int, intptr_t);
        int sqlite3_step(sqlite3_stmt *);
        int sqlite3_reset(sqlite3_stmt *);
        int sqlite3_finalize(sqlite3_stmt *);
        int sqlite3_column_count(sqlite3_stmt *);
        int sqlite3_column_type(sqlite3_stmt *, int);
        int64_t sqlite3_column_int64(sqlite3_stmt *, int);
        double sqlite3_column_double(sqlite3_stmt *, int);
        const char *sqlite3_column_text(sqlite3_stmt *, int);
    ';
    /** READWRITE, CREATE and NOMUTEX, as in the example. */
    private const OPEN_FLAGS = 0x2 | 0x4 | 0x8000;

    private readonly FFI $c;
    private readonly FFI\CData $db;

    public function __construct()
    {
        // Without a library's name, it finds the SQLite that the example has loaded.
        $this->c = FFI::cdef(self::DECLARATIONS);
        $db = $this->db = $this->c->new('sqlite3 *');
        $this->c->sqlite3_open_v2(':memory:', FFI::addr($db), self::OPEN_FLAGS, null) === self::OK or $this->fail();
        $this->exec(CREATE);
    }

    public function __destruct()
    {
        $this->c->sqlite3_close($this->db);
    }

    public function insert(array $rows): void
    {
        $this->exec('BEGIN');
        [$c, $insert] = [$this->c, $this->prepare(INSERT)];
        foreach ($rows as [$id, $name, $price]) {
            $c->sqlite3_bind_int64($insert, 1, $id) === self::OK or $this->fail();
            $c->sqlite3_bind_text($insert, 2, $name, strlen($name), self::TRANSIENT) === self::OK or $this->fail();
            $c->sqlite3_bind_double($insert, 3, $price) === self::OK or $this->fail();
            $c->sqlite3_step($insert) === self::DONE or $this->fail();
            $c->sqlite3_reset($insert);
        }
        $c->sqlite3_finalize($insert);
        $this->exec('COMMIT');
    }

    public function read(): array
    {
        [$c, $query, $rows] = [$this->c, $this->prepare(SELECT), []];
        $columns = $c->sqlite3_column_count($query);
        while ($c->sqlite3_step($query) === self::ROW) {
            for ($index = 0, $row = []; $index < $columns; $index++) {
                $row[] = match ($c->sqlite3_column_type($query, $index)) {
                    self::INTEGER => $c->sqlite3_column_int64($query, $index),
                    self::FLOAT => $c->sqlite3_column_double($query, $index),
                    self::NULL => null,
                    default => $c->sqlite3_column_text($query, $index),
                };
            }
            $rows[] = $row;
        }
        $c->sqlite3_finalize($query) === self::OK or $this->fail();
        return $rows;
    }

    private function exec(string $sql): void
    {
        $this->c->sqlite3_exec($this->db, $sql, null, null, null) === self::OK or $this->fail();
    }

    private function prepare(string $sql): FFI\CData
    {
        $statement = $this->c->new('sqlite3_stmt *');
        $this->c->sqlite3_prepare_v2($this->db, $sql, -1, FFI::addr($statement), null) === self::OK or $this->fail();
        return $statement;
    }

    private function fail(): never
    {
        throw new RuntimeException($this->c->sqlite3_errmsg($this->db));
    }
}
