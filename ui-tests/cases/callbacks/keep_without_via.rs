psi::psi! {
    typedef struct db db;
    static void db_hook(db *db, int (*hook)(void *data, int event), void *data) {}

    function f(object $db, callable $fn): void =>
        db_hook($db, callback(data, event) as intval($fn(to_int(event))), keep($fn, $db));
}

fn main() {}
