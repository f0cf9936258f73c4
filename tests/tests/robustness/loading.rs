//! Two extensions in one PHP, and `dl()`.

use std::sync::LazyLock;

use psi_tests::{Crate, Engine, Extension, Php, tests_folder};

use crate::faults::{output_without_reports, repeat};
use crate::{STRESS, php};

/// Other bindings of the same C library.
static NEIGHBOUR: LazyLock<Extension> = LazyLock::new(|| {
    LazyLock::force(&STRESS);
    Crate::from_folder("neighbour", tests_folder("robustness/neighbour")).build()
});

fn with_dl(php: Php) -> Php {
    php.ini(&format!("extension_dir=\"{}\"", STRESS.library.parent().unwrap().display())).env("TALLY_TRACE", "1")
}

fn dl(extension: &Extension) -> String {
    format!("dl({:?});", extension.library.file_name().unwrap())
}

#[test]
fn two_extensions_load_together() {
    php().load(&NEIGHBOUR.library).run_phpt_in_every_mode(tests_folder("robustness/neighbour/phpt"));
}

#[test]
fn dl_starts_and_stops_the_extension_in_each_request() {
    let code = dl(&STRESS)
        + r#"
        $pool = $same_pool = work\Pool::make('left for the shutdown');
        $pool->listen(fn ($event) => strlen($event));
        $record = any\record(['id' => work\ANSWER]);
        try { work\fail('caught'); } catch (work\Failure $failure) {}
        $shelf = new shown\Shelf(fn () => count(new shown\Bytes(2)));
        echo $shelf::NAME, $shelf->mood->name, shown\Mood::Quiet->name, $shelf[0], $shelf->name = 1;
        echo $pool->emit('four'), ' ', json_encode($record), ' ', $failure->getMessage(), "\n";"#;
    let request = "start\nbaseLoudCalm214 {\"id\":42,\"name\":null,\"pair\":[0,0]} caught\nstop\n";
    // The library stays loaded, so the second start-up finds the first one's statics.
    for engine in Engine::chosen() {
        let mut command = with_dl(Php::bare()).engine(engine).command();
        let printed = output_without_reports(command.args(["--repeat", "3", "-r", &code]));
        assert_eq!(printed.matches(request).count(), 3, "{printed}");
    }
}

#[test]
fn a_literal_can_outlast_the_module_that_dl_has_loaded() {
    // PHP destroys its table of wrappers after the modules.
    let code = dl(&STRESS)
        + r"class Wrapper {}
        foreach ([key(edge\schemes()), uniqid()] as $scheme) echo stream_wrapper_register($scheme, 'Wrapper');
        echo PHP_EOL;";
    assert_eq!(output_without_reports(with_dl(Php::bare()).command().args(["-r", &code])), "start\n11\nstop\n");
}

#[test]
fn an_extension_that_fails_to_start_takes_nothing_with_it_and_leaves_nothing() {
    for (clash, complaint) in [
        ("const int work::ANSWER = 0;", r"work\ANSWER is already defined"),
        ("exception work::Failure;", r"Cannot declare class work\Failure"),
        ("class work::Pool for char * { }", r"Cannot declare class work\Pool"),
        ("function any::add(int $number): int => abs($number);", r"duplicate name - any\add"),
    ] {
        let items = r#"int abs(int); int puts(const char *); shutdown puts("rival stops");
            const string rival::NAME = "rival";
            exception rival::Failure;
            enum rival::Mood for int { Calm = 1; }
            class rival::Thing for void * { function numbers(): Iterator do { yield 1; } }"#;
        let rival = Crate::new("rival");
        let rival = rival.write("src/lib.rs", format!("psi::psi! {{ {items} {clash} }} psi::module!();")).build();
        let file = rival.library.file_name().unwrap().to_str().unwrap();
        let printed = repeat(&with_dl(php()).env("RIVAL", file), "rival.php", 2);
        for line in ["3[42,true][false,false]", complaint, "Fatal error: Unable to start rival module"] {
            assert_eq!(printed.matches(line).count(), 2, "{printed}");
        }
        assert!(!printed.contains("rival stops"), "{printed}");
    }
}
