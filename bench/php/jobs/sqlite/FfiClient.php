<?php
final class FfiClient implements Client
{
    private const OK = 0, ROW = 100, DONE = 101, INTEGER = 1, FLOAT = 2, NULL = 5, STATIC = 0;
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
        const char *sqlite3_column_name(sqlite3_stmt *, int);
        int sqlite3_column_type(sqlite3_stmt *, int);
        int64_t sqlite3_column_int64(sqlite3_stmt *, int);
        double sqlite3_column_double(sqlite3_stmt *, int);
        const char *sqlite3_column_text(sqlite3_stmt *, int);
    ';

    private readonly FFI $c;
    private readonly FFI\CData $db;

    public function __construct()
    {
        $this->c = FFI::cdef(self::DECLARATIONS, 'libsqlite3.so');
        $db = $this->db = $this->c->new('sqlite3 *');
        $this->c->sqlite3_open_v2(':memory:', FFI::addr($db), self::OPEN_FLAGS, null) === self::OK or $this->fail();
        $this->exec(self::CREATE);
    }

    public function __destruct()
    {
        $this->c->sqlite3_close($this->db);
    }

    public function insert(array $items): void
    {
        $this->exec('BEGIN');
        [$c, $insert] = [$this->c, $this->prepare(self::INSERT)];
        foreach ($items as [$id, $name, $price]) {
            $c->sqlite3_bind_int64($insert, 1, $id) === self::OK or $this->fail();
            $c->sqlite3_bind_text($insert, 2, $name, strlen($name), self::STATIC) === self::OK or $this->fail();
            $c->sqlite3_bind_double($insert, 3, $price) === self::OK or $this->fail();
            $c->sqlite3_step($insert) === self::DONE or $this->fail();
            $c->sqlite3_reset($insert);
        }
        $c->sqlite3_finalize($insert);
        $this->exec('COMMIT');
    }

    public function total(): float
    {
        [$c, $query, $total] = [$this->c, $this->prepare(self::SELECT), 0.0];
        $name_of = fn (int $index): string => $c->sqlite3_column_name($query, $index);
        $names = array_map($name_of, range(0, $c->sqlite3_column_count($query) - 1));
        while ($c->sqlite3_step($query) === self::ROW) {
            $row = [];
            foreach ($names as $index => $name) {
                $row[$name] = match ($c->sqlite3_column_type($query, $index)) {
                    self::INTEGER => $c->sqlite3_column_int64($query, $index),
                    self::FLOAT => $c->sqlite3_column_double($query, $index),
                    self::NULL => null,
                    default => $c->sqlite3_column_text($query, $index),
                };
            }
            $total += $row['id'] + strlen($row['name']) + $row['price'];
        }
        $c->sqlite3_finalize($query) === self::OK or $this->fail();
        return $total;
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
