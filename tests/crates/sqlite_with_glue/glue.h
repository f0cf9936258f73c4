/* The few steps that take more than one call to SQLite. */
#include <sqlite3.h>
#include <stdbool.h>

/* A handle never leaves its PHP thread, so it needs no mutex. Without one, a column reads like any other value. */
static inline int open_database(const char *path, int flags, sqlite3 **db) {
    int status = sqlite3_open_v2(path, db, flags | SQLITE_OPEN_NOMUTEX, 0);
    if (status != SQLITE_OK) return status;
    /* Keep SQL from corrupting the database, and remove the one SQL function that takes a C pointer. */
    sqlite3_db_config(*db, SQLITE_DBCONFIG_DEFENSIVE, 1, (int *) 0);
    return sqlite3_create_function(*db, "fts3_tokenizer", 2, SQLITE_UTF8, 0, 0, 0, 0);
}

/* An SQL function must not use the statement that called it. SQLite does not check that, and would crash. */
typedef struct {
    sqlite3_stmt *handle;
    bool is_running;
} statement;

/* SQL that is only a comment succeeds, and makes no statement. */
static inline int statement_prepare(sqlite3 *db, const char *sql, statement **prepared) {
    sqlite3_stmt *handle;
    int status = sqlite3_prepare_v2(db, sql, -1, &handle, 0);
    if (!handle) return status;
    *prepared = sqlite3_malloc(sizeof(statement));
    if (!*prepared) {
        sqlite3_finalize(handle);
        return SQLITE_NOMEM;
    }
    **prepared = (statement){.handle = handle};
    return SQLITE_OK;
}

static inline int statement_step(statement *self) {
    self->is_running = true;
    int status = sqlite3_step(self->handle);
    self->is_running = false;
    return status;
}

/* Returns how many values it stored: `sqlite3_data_count`. */
static inline int statement_row(statement *self, sqlite3_value **values) {
    int count = sqlite3_data_count(self->handle);
    for (int index = 0; index < count; index++) values[index] = sqlite3_column_value(self->handle, index);
    return count;
}

static inline void statement_free(statement *self) {
    sqlite3_finalize(self->handle);
    sqlite3_free(self);
}

/* A blob, or a text as UTF-8, which asking for its length converts it to. An empty one would be NULL. */
static inline const void *value_data(sqlite3_value *value) {
    return sqlite3_value_bytes(value) ? sqlite3_value_blob(value) : "";
}
