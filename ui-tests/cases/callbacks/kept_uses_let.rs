psi::psi! {
    typedef struct db db;
    static void db_hook(db *db, int (*hook)(void *data, int event), void *data) {}

    function f(object $db, callable $fn): void {
        let n = 1;
        return db_hook($db, callback(data, event) via data as intval($fn(to_int(n))), keep($fn, $db));
    }
}

fn main() {}
