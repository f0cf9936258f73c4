// Usage: sqlite insert|read ROWS
#include "floor.h"
#include <sqlite3.h>

static struct item { char name[32]; int length; } *items;
static int count;

static void exec(sqlite3 *db, const char *sql) { CHECK(sqlite3_exec(db, sql, NULL, NULL, NULL) == SQLITE_OK); }

static sqlite3_stmt *prepare(sqlite3 *db, const char *sql) {
    sqlite3_stmt *statement;
    CHECK(sqlite3_prepare_v2(db, sql, -1, &statement, NULL) == SQLITE_OK);
    return statement;
}

static sqlite3 *create(void) {
    sqlite3 *db;
    int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX;
    CHECK(sqlite3_open_v2(":memory:", &db, flags, NULL) == SQLITE_OK);
    exec(db, "CREATE TABLE item (id INTEGER, name TEXT, price REAL)");
    return db;
}

static void insert(sqlite3 *db) {
    exec(db, "BEGIN");
    sqlite3_stmt *insert = prepare(db, "INSERT INTO item VALUES (?, ?, ?)");
    for (int id = 1; id <= count; id++) {
        CHECK(sqlite3_bind_int64(insert, 1, id) == SQLITE_OK);
        CHECK(sqlite3_bind_text(insert, 2, items[id].name, items[id].length, SQLITE_STATIC) == SQLITE_OK);
        CHECK(sqlite3_bind_double(insert, 3, id / 4.0) == SQLITE_OK);
        CHECK(sqlite3_step(insert) == SQLITE_DONE);
        sqlite3_reset(insert);
    }
    sqlite3_finalize(insert);
    exec(db, "COMMIT");
}

// Like a binding, it has to ask for each value's type.
static double read_total(sqlite3 *db) {
    sqlite3_stmt *query = prepare(db, "SELECT id, name, price FROM item");
    int columns = sqlite3_column_count(query);
    double total = 0;
    while (sqlite3_step(query) == SQLITE_ROW) {
        for (int index = 0; index < columns; index++) {
            sqlite3_value *value = sqlite3_column_value(query, index);
            switch (sqlite3_value_type(value)) {
            case SQLITE_INTEGER: total += sqlite3_value_int64(value); break;
            case SQLITE_FLOAT: total += sqlite3_value_double(value); break;
            case SQLITE_NULL: break;
            default:
                total += sqlite3_value_bytes(value);
                CHECK(sqlite3_value_blob(value));
            }
        }
    }
    CHECK(sqlite3_finalize(query) == SQLITE_OK);
    return total;
}

static void insert_rounds(void) {
    while (is_round_wanted()) {
        sqlite3 *db = create();
        long long started = start();
        insert(db);
        stop(started);
        printf("%.2f\n", read_total(db));
        sqlite3_close(db);
    }
}

static void read_rounds(void) {
    sqlite3 *db = create();
    insert(db);
    while (is_round_wanted()) {
        long long started = start();
        double total = read_total(db);
        stop(started);
        printf("%.2f\n", total);
    }
    sqlite3_close(db);
}

int main(int argc, char **argv) {
    CHECK(argc == 3);
    count = atoi(argv[2]);
    CHECK(items = calloc(count + 1, sizeof *items));
    for (int id = 1; id <= count; id++) items[id].length = sprintf(items[id].name, "item number %d", id);
    if (strcmp(argv[1], "insert") == 0) insert_rounds();
    else read_rounds();
}
