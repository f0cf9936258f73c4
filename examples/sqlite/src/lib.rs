//! A small SQLite client: handles that are freed in the right order, and PHP callables that SQLite calls.
//!
//! SQL's integers, reals and NULL are PHP's `int`, `float` and `null`. Both texts and blobs are strings.

psi::psi! {
    lib pkg "sqlite3";
    #include <sqlite3.h>

    /// SQLite refused. The code is its result code.
    exception sqlite::Error;

    /// The version of the SQLite that is loaded.
    function sqlite::version(): string => sqlite3_libversion();

    /// The bytes that SQLite holds, in the whole process.
    function sqlite::memory_used(): int => sqlite3_memory_used();

    /// A connection. It lives for as long as any of its statements.
    class sqlite::Db for sqlite3 * {
        free sqlite3_close;

        /// Opens or creates a database. `open_basedir` applies to `$path`, but not to files that SQL names.
        function __construct(string $path = ":memory:", bool $readOnly = false) do {
            let flags = $readOnly ? SQLITE_OPEN_READONLY : SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE;
            sqlite3 *db;
            // A handle never leaves its PHP thread, so it needs no mutex. Without one, a column reads like any value.
            let status = sqlite3_open_v2(pathval($path), &db, flags | SQLITE_OPEN_NOMUTEX, NULL);
            undo sqlite3_close(db);
            check(db, status);
            // Keep SQL from corrupting the database, and remove the one SQL function that takes a C pointer.
            sqlite3_db_config(db, SQLITE_DBCONFIG_DEFENSIVE, 1, (int *) NULL);
            check(db, sqlite3_create_function(db, "fts3_tokenizer", 2, SQLITE_UTF8, NULL, NULL, NULL, NULL));
            $this = db;
        }

        /// The same as `new`.
        static function open(string $path = ":memory:", bool $readOnly = false): self => new self($path, $readOnly);

        /// Runs the first statement in `$sql` up to its first row, so an INSERT needs no loop.
        ///
        /// `$parameters` has a value for each parameter: a list for `?`, or keys such as `":id"`.
        function query(string $sql, array $parameters = []): sqlite::Rows do {
            sqlite3_stmt *statement;
            compile($this, $sql, &statement);
            undo sqlite3_finalize(statement);
            bind_all(statement, $parameters);
            step(statement);
            return to_object(statement, $this);
        }

        /// Runs any number of statements. `$onRow` gets each row's values, as strings or null, and its column names.
        function exec(string $sql, ?callable $onRow = NULL): void do {
            check($this, sqlite3_exec($this, $sql, callback(data, count, values, names)
                as void($onRow(to_array(values, count, to_string(*values)), to_array(names, count, to_string(*names))))
                else SQLITE_ABORT, NULL, NULL));
        }

        /// Compiles the first statement in `$sql`.
        function prepare(string $sql): sqlite::Statement do {
            sqlite3_stmt *statement;
            compile($this, $sql, &statement);
            return to_object(statement, $this);
        }

        /// Defines an SQL function of `$arity` arguments, or of any number. What it throws comes out of the query.
        function createFunction(string $name, callable $function, int $arity = -1): void do {
            let status = sqlite3_create_function($this, $name, $arity, SQLITE_UTF8, keep($function, $this),
                callback(context, count, values) via sqlite3_user_data(context) do {
                    answer(context, $function(...to_array(values, count, from_sql(*values))));
                } else sqlite3_result_error(context, "the PHP function failed", -1),
                NULL, NULL);
            if (status != SQLITE_OK) throw sqlite::Error(sqlite3_errstr(status), status);
        }

        /// How many rows the last INSERT, UPDATE or DELETE changed.
        function changes(): int => sqlite3_changes($this);

        function lastInsertId(): int => sqlite3_last_insert_rowid($this);

        /// Sets how long to wait for a database that another connection has locked.
        function busyTimeout(int $milliseconds): void => sqlite3_busy_timeout($this, $milliseconds);

        /// Closes it now. That throws while it has statements, or from one of its callbacks.
        function close(): void => sqlite3_close(take($this));
    }

    /// A prepared statement. Parameters count from 1 and columns from 0, as in SQLite.
    class sqlite::Statement for sqlite3_stmt * {
        free sqlite3_finalize;
        // An SQL function must not use the statement that called it. SQLite does not check that, and would crash.
        private bool is_running;

        /// The position of a parameter such as `:id`.
        function position(string $name): int => position($this, $name);

        /// Sets a parameter to a scalar or null. A string becomes a text, and a bool 0 or 1.
        function bind(int $position, mixed $value): void => bind($this, $position, $value);

        /// Sets a parameter to a blob.
        function bindBlob(int $position, string $bytes): void do {
            let status = sqlite3_bind_blob64($this, $position, $bytes, strlen($bytes), SQLITE_TRANSIENT);
            if (status != SQLITE_OK) throw sqlite::Error(sqlite3_errstr(status), status);
        }

        /// Runs it from the start to the end with these values, which are as for `Db::query`.
        function execute(array $parameters = []): void do {
            if ($this->is_running) throw ValueError("the statement is running");
            $this->is_running = true;
            defer $this->is_running = false;
            execute($this, $parameters);
        }

        /// The same for each of the `$rows` in turn, up to the first that fails.
        function executeAll(array $rows): void do {
            if ($this->is_running) throw ValueError("the statement is running");
            $this->is_running = true;
            defer $this->is_running = false;
            foreach ($rows as $row) execute($this, $row);
        }

        /// Runs to the next row, and says whether there is one.
        function step(): bool do {
            if ($this->is_running) throw ValueError("the statement is running");
            $this->is_running = true;
            defer $this->is_running = false;
            return step($this);
        }

        /// The current row, as a list; an empty one if there is none.
        function row(): array do {
            if ($this->is_running) throw ValueError("the statement is running");
            $row = [];
            let count = sqlite3_data_count($this);
            for (int index = 0; index < count; index++) $row[] = from_sql(sqlite3_column_value($this, index));
            return $row;
        }

        /// One value of the current row.
        function column(int $index): mixed do {
            if ($this->is_running) throw ValueError("the statement is running");
            if ($index < 0 || $index >= sqlite3_data_count($this)) throw ValueError("no such column in the row");
            return from_sql(sqlite3_column_value($this, $index));
        }

        function columnCount(): int => sqlite3_column_count($this);

        function columnName(int $index): string do {
            if ($index < 0 || $index >= sqlite3_column_count($this)) throw ValueError("no such column");
            return sqlite3_column_name($this, $index);
        }

        /// Goes back to the start, so that it can be bound and run again. Parameters keep their values.
        function reset(): void do {
            if ($this->is_running) throw ValueError("the statement is running");
            // Its status only repeats what `step` has thrown.
            sqlite3_reset($this);
        }

        function close(): void => sqlite3_finalize(take($this));
    }

    /// The result of a query. Each row is keyed by its columns' names, and is fetched when the loop asks for it.
    class sqlite::Rows for sqlite3_stmt * implements IteratorAggregate {
        free sqlite3_finalize;
        // With one loop only, nothing can step the statement while it is running, or run it again.
        private bool is_read;

        function getIterator(): Iterator do {
            if ($this->is_read) throw LogicException("the rows can be read only once");
            $this->is_read = true;
            // A loop that ends early must not leave the database locked.
            defer sqlite3_reset($this);
            // All rows share these keys.
            $names = [];
            for (int index = 0; index < sqlite3_data_count($this); index++) $names[] = sqlite3_column_name($this, index);
            for (bool has_row = count($names) > 0; has_row; has_row = step($this)) yield named_row($this, $names);
        }
    }

    private function compile(sqlite3 *db, const char *sql, sqlite3_stmt **statement): void do {
        check(db, sqlite3_prepare_v2(db, sql, -1, statement, NULL));
        // SQL that is only a comment succeeds, and makes no statement.
        if (*statement == NULL) throw sqlite::Error("there is no statement in the SQL", SQLITE_MISUSE);
    }

    private function position(sqlite3_stmt *statement, const char *name): int do {
        let position = sqlite3_bind_parameter_index(statement, name);
        if (position == 0) throw sqlite::Error("no such parameter", SQLITE_RANGE);
        return position;
    }

    private function execute(sqlite3_stmt *statement, array $parameters): void do {
        sqlite3_reset(statement);
        bind_all(statement, $parameters);
        while (step(statement)) {}
    }

    private function bind_all(sqlite3_stmt *statement, array $parameters): void do {
        let count = sqlite3_bind_parameter_count(statement);
        if (count($parameters) != count) {
            throw ValueError(format("the SQL has {} parameters, not {}", count, count($parameters)));
        }
        int numbered;
        foreach ($parameters as $key => $value) {
            numbered += is_int($key);
            bind(statement, is_int($key) ? intval($key) + 1 : position(statement, $key), $value);
        }
        // A name and a number could mean the same parameter, and leave another without a value.
        if (numbered != 0 && numbered != count) throw ValueError("the parameters must all have names, or none");
    }

    private function bind(sqlite3_stmt *statement, int position, mixed $value): void do {
        let status = match (true) {
            is_int($value), is_bool($value) => sqlite3_bind_int64(statement, position, intval($value)),
            is_float($value) => sqlite3_bind_double(statement, position, floatval($value)),
            is_null($value) => sqlite3_bind_null(statement, position),
            is_string($value) =>
                sqlite3_bind_text(statement, position, strval($value), strlen($value), SQLITE_TRANSIENT),
            default => throw ValueError("a parameter is a number, a string, a bool or null"),
        };
        if (status != SQLITE_OK) check(sqlite3_db_handle(statement), status);
    }

    private function step(sqlite3_stmt *statement): bool do {
        let status = sqlite3_step(statement);
        if (status != SQLITE_ROW && status != SQLITE_DONE) check(sqlite3_db_handle(statement), status);
        return status == SQLITE_ROW;
    }

    private function named_row(sqlite3_stmt *statement, array $names): array do {
        $row = [];
        foreach ($names as $index => $name) $row[$name] = from_sql(sqlite3_column_value(statement, $index));
        return $row;
    }

    private function check(sqlite3 *db, int status): void do {
        if (status != SQLITE_OK) throw sqlite::Error(sqlite3_errmsg(db), status);
    }

    private function from_sql(sqlite3_value *value): mixed do {
        let type = sqlite3_value_type(value);
        if (type == SQLITE_INTEGER) return sqlite3_value_int64(value);
        if (type == SQLITE_FLOAT) return sqlite3_value_double(value);
        if (type == SQLITE_NULL) return NULL;
        // Asking for a text's length converts it to UTF-8. An empty one has no pointer.
        let length = sqlite3_value_bytes(value);
        return length == 0 ? "" : to_string(sqlite3_value_blob(value), length);
    }

    private function answer(sqlite3_context *context, mixed $result): void do {
        if (is_int($result) || is_bool($result)) sqlite3_result_int64(context, intval($result));
        else if (is_float($result)) sqlite3_result_double(context, floatval($result));
        else if (is_string($result)) sqlite3_result_text(context, strval($result), strlen($result), SQLITE_TRANSIENT);
        else if (is_null($result)) sqlite3_result_null(context);
        else sqlite3_result_error(context, "the PHP function must return a scalar or null", -1);
    }
}

psi::module!();
