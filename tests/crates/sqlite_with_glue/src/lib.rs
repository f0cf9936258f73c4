//! The sqlite example, as a binding has it that keeps its state and its longer steps in C.

psi::psi! {
    lib pkg "sqlite3";
    #include "glue.h"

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
        static function open(string $path = ":memory:", bool $readOnly = false): self {
            let flags = $readOnly ? SQLITE_OPEN_READONLY : SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE;
            let db = &NULL;
            return open_database(pathval($path), flags, db) as to_object(*db);
            throw sqlite::Error(sqlite3_errmsg(*db), open_database) if open_database != SQLITE_OK;
        }

        /// Runs any number of statements. `$onRow` gets each row's values, as strings or null, and its column names.
        function exec(string $sql, ?callable $onRow = NULL): void {
            let visit = callback(data, count, values, names)
                as void($onRow(to_array(values, count, to_string(*values)), to_array(names, count, to_string(*names))))
                else SQLITE_ABORT;
            return sqlite3_exec($this, $sql, visit, NULL, NULL) as void(sqlite3_exec);
            throw sqlite::Error(sqlite3_errmsg($this), sqlite3_exec) if sqlite3_exec != SQLITE_OK;
        }

        /// Compiles the first statement in `$sql`.
        function prepare(string $sql): sqlite::Statement {
            let prepared = &NULL;
            return statement_prepare($this, $sql, prepared) as to_object(*prepared, $this);
            throw sqlite::Error(sqlite3_errmsg($this), statement_prepare) if statement_prepare != SQLITE_OK;
            throw sqlite::Error("there is no statement in the SQL", SQLITE_MISUSE) if *prepared == NULL;
        }

        /// Defines an SQL function of `$arity` arguments, or of any number. What it throws comes out of the query.
        function createFunction(string $name, callable $function, int $arity = -1): void {
            let call = callback(context, count, values) via sqlite3_user_data(context)
                as $function(...to_array(values, count,
                    sqlite3_value_type(*values) == SQLITE_INTEGER ? to_int(sqlite3_value_int64(*values))
                    : sqlite3_value_type(*values) == SQLITE_FLOAT ? to_float(sqlite3_value_double(*values))
                    : sqlite3_value_type(*values) == SQLITE_NULL ? NULL
                    : to_string(value_data(*values), sqlite3_value_bytes(*values))
                ))
                then $result =>
                    is_int($result) || is_bool($result) ? sqlite3_result_int64(context, intval($result))
                    : is_float($result) ? sqlite3_result_double(context, floatval($result))
                    : is_string($result)
                        ? sqlite3_result_text(context, strval($result), strlen($result), SQLITE_TRANSIENT)
                    : is_null($result) ? sqlite3_result_null(context)
                    : sqlite3_result_error(context, "the PHP function must return a scalar or null", -1)
                else sqlite3_result_error(context, "the PHP function failed", -1);
            return sqlite3_create_function($this, $name, $arity, SQLITE_UTF8, keep($function, $this), call, NULL, NULL)
                as void(sqlite3_create_function);
            throw sqlite::Error(sqlite3_errstr(sqlite3_create_function), sqlite3_create_function)
                if sqlite3_create_function != SQLITE_OK;
        }

        /// How many rows the last INSERT, UPDATE or DELETE changed.
        function changes(): int => sqlite3_changes($this);

        function lastInsertId(): int => sqlite3_last_insert_rowid($this);

        /// Sets how long to wait for a database that another connection has locked.
        function busyTimeout(int $milliseconds): void {
            return sqlite3_busy_timeout($this, $milliseconds) as void(sqlite3_busy_timeout);
        }

        /// Closes it now. That throws while it has statements, or from one of its callbacks.
        function close(): void {
            return sqlite3_close(take($this)) as void(sqlite3_close);
        }
    }

    /// A prepared statement. Parameters count from 1 and columns from 0, as in SQLite.
    class sqlite::Statement for statement * {
        free statement_free;

        /// The position of a parameter such as `:id`.
        function position(string $name): int {
            return sqlite3_bind_parameter_index($this->handle, $name);
            throw sqlite::Error("no such parameter", SQLITE_RANGE) if sqlite3_bind_parameter_index == 0;
        }

        /// Sets a parameter to a scalar or null. A string becomes a text, and a bool 0 or 1.
        function bind(int $position, mixed $value): void do {
            let handle = $this->handle;
            let status = match (true) {
                is_int($value), is_bool($value) => sqlite3_bind_int64(handle, $position, intval($value)),
                is_float($value) => sqlite3_bind_double(handle, $position, floatval($value)),
                is_null($value) => sqlite3_bind_null(handle, $position),
                is_string($value) => sqlite3_bind_text(handle, $position, strval($value), strlen($value), SQLITE_TRANSIENT),
                default => throw ValueError("a parameter is a number, a string, a bool or null"),
            };
            if (status != SQLITE_OK) throw sqlite::Error(sqlite3_errmsg(sqlite3_db_handle(handle)), status);
        }

        /// Sets a parameter to a blob.
        function bindBlob(int $position, string $bytes): void {
            return sqlite3_bind_blob64($this->handle, $position, $bytes, strlen($bytes), SQLITE_TRANSIENT)
                as void(sqlite3_bind_blob64);
            throw sqlite::Error(sqlite3_errstr(sqlite3_bind_blob64), sqlite3_bind_blob64)
                if sqlite3_bind_blob64 != SQLITE_OK;
        }

        /// Runs to the next row, and says whether there is one.
        function step(): bool {
            pre_assert !$this->is_running;
            return statement_step($this) as to_bool(statement_step == SQLITE_ROW);
            throw sqlite::Error(sqlite3_errmsg(sqlite3_db_handle($this->handle)), statement_step)
                if statement_step != SQLITE_ROW && statement_step != SQLITE_DONE;
        }

        /// The current row, as a list; an empty one if there is none.
        function row(): array {
            pre_assert !$this->is_running;
            let values = calloc(sqlite3_data_count($this->handle), sizeof(sqlite3_value *));
            return statement_row($this, values) as to_array(values, statement_row,
                sqlite3_value_type(*values) == SQLITE_INTEGER ? to_int(sqlite3_value_int64(*values))
                : sqlite3_value_type(*values) == SQLITE_FLOAT ? to_float(sqlite3_value_double(*values))
                : sqlite3_value_type(*values) == SQLITE_NULL ? NULL
                : to_string(value_data(*values), sqlite3_value_bytes(*values))
            );
        }

        /// One value of the current row.
        function column(int $index): mixed {
            pre_assert !$this->is_running;
            pre_assert $index >= 0 && $index < sqlite3_data_count($this->handle);
            temp value = sqlite3_column_value($this->handle, $index);
            return sqlite3_value_type(value) as
                sqlite3_value_type == SQLITE_INTEGER ? to_int(sqlite3_value_int64(value))
                : sqlite3_value_type == SQLITE_FLOAT ? to_float(sqlite3_value_double(value))
                : sqlite3_value_type == SQLITE_NULL ? NULL
                : to_string(value_data(value), sqlite3_value_bytes(value));
        }

        function columnCount(): int => sqlite3_column_count($this->handle);

        function columnName(int $index): string {
            pre_assert $index >= 0 && $index < sqlite3_column_count($this->handle);
            return sqlite3_column_name($this->handle, $index);
        }

        /// Goes back to the start, so that it can be bound and run again. Parameters keep their values.
        function reset(): void {
            pre_assert !$this->is_running;
            // Its status only repeats what `step` has thrown.
            return sqlite3_reset($this->handle) as void(sqlite3_reset);
        }

        function close(): void => statement_free(take($this));
    }
}

psi::module!();
