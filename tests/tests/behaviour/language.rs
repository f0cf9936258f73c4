//! The `.phpt` files in `tests/phpt`, against the fixture.

use std::fs;

use psi_tests::{Engine, Php, tests_folder};

use crate::FIXTURE;

macro_rules! topics {
    ($($topic:ident)*) => {
        const TOPICS: &[&str] = &[$(stringify!($topic)),*];
        $(
            #[test]
            fn $topic() {
                Php::with(&FIXTURE).run_phpt_in_every_mode(tests_folder("phpt").join(stringify!($topic)));
            }
        )*
    };
}

topics!(callbacks classes expressions frameless handles impls items large lists objects ordered rules rust signatures structs values);

#[test]
fn every_folder_is_a_topic() {
    let paths = fs::read_dir(tests_folder("phpt")).unwrap().map(|entry| entry.unwrap().path());
    let mut folders: Vec<_> =
        paths.filter(|path| path.is_dir()).map(|path| path.file_name().unwrap().to_owned()).collect();
    folders.sort();
    assert_eq!(folders, TOPICS);
}

#[test]
fn each_engine_is_what_it_claims_to_be() {
    let script = "
        $status = fn () => function_exists('opcache_get_status') ? opcache_get_status() : false;
        $room = $status()['jit']['buffer_free'] ?? 0;
        for ($i = 0; $i < 3; $i++) num\\int32($i);
        echo json_encode([isset($status()['scripts'][__FILE__]), ($status()['jit']['buffer_free'] ?? 0) < $room]);";
    for engine in Engine::chosen() {
        let is_cached_and_is_compiled = format!("[{},{}]", engine != Engine::Interpreter, engine == Engine::Jit);
        assert_eq!(Php::with(&FIXTURE).engine(engine).run(script), is_cached_and_is_compiled, "{engine:?}");
    }
}

#[test]
fn a_wrong_result_and_a_leak_fail_a_check() {
    let printed = Php::with(&FIXTURE).env("USE_ZEND_ALLOC", "1").run(&format!(
        r"require '{}';
        gives(1, fn () => 1.0);
        throws(Error::class, '', fn () => throw new TypeError('a subclass'));
        gives(1, function () {{ $GLOBALS['kept'] = [$GLOBALS['kept'] ?? null]; return 1; }});
        $shelves = range(0, 99);
        gives(true, fn () => is_object($GLOBALS['shelves'][ledger\live()] = library\Shelf::make('oak')));",
        tests_folder("phpt/checks.inc").display()
    ));
    for complaint in ["got 1.0", "got threw TypeError: a subclass", "leaked", "allocations alive in C"] {
        psi_tests::assert_contains(&printed, complaint);
    }
}
