//! One build, with two versions of its library.

use psi_tests::{Verdict, assert_contains};

use super::project::{Project, needed_libraries};

const OLD: &str = "
    #include <stdarg.h>
    #include <stdlib.h>
    typedef struct { long a, b, c; } triple;
    int always(void) { return 1; }
    void *box_new(void) { return malloc(1); }";

const NEW: &str = "
    int direct(int n) { return n + 1; }
    triple by_value(void) { return (triple) {1, 2, 3}; }
    int behind_inline(void) { return 4; }
    int in_private(void) { return 5; }
    double summed(int count, ...) {
        va_list rest; va_start(rest, count);
        double sum = 0; while (count--) sum += va_arg(rest, double);
        return sum;
    }
    int box_size(void *box) { return 6; }
    void *lid_new(void) { return malloc(1); }
    void lid_free(void *lid) { free(lid); }";

const BINDING: &str = r#"
    lib "aging";
    #include <math.h>
    #include <stdlib.h>
    typedef struct { long a, b, c; } triple; typedef struct box box; typedef struct lid lid;
    int always(void), direct(int), behind_inline(void), in_private(void), box_size(box *), never(void);
    triple by_value(void); double summed(int, ...); box *box_new(void); lid *lid_new(void); void lid_free(lid *);
    static inline int through_inline(void) { return behind_inline() + always(); }
    static int apply(int (*function)(int)) { return function(1); }

    private function helper(): int => in_private();
    function a::always(): int => always();
    optional function a::old(): int => always();
    optional function a::of_libm(float $x): float => cbrt($x);
    pure optional function a::direct(int $n): int => direct($n);
    optional function a::address(): int => apply(direct);
    optional function a::by_value(): array => by_value();
    optional function a::inline(): int => through_inline();
    optional function a::private(): int do { return helper(); }
    optional function a::written(): float => summed(2, 0.5, 1.0);
    optional function a::rest(float ...$rest): float => summed(2);
    optional function a::never(): int => never();
    class a::Box for box * {
        free free;
        static function make(): self => box_new();
        optional function size(): int => box_size($this);
    }
    class a::Lid for lid * { free lid_free; optional static function make(): self => lid_new(); }"#;

const PRESENT: &str = r"
    $methods = fn (string $class) => array_map(fn (string $name) => $class . '::' . $name, get_class_methods($class));
    $functions = array_keys((new ReflectionExtension('link_optional'))->getFunctions());
    echo implode(' ', [...$functions, ...$methods(a\Box::class), ...$methods(a\Lid::class)]);";

#[test]
fn what_an_older_library_lacks_is_left_out() {
    let project = Project::new("optional");
    let install = |is_new: bool| {
        let old = "OLD { global: always; box_new; };";
        let versions = project.versions(&if is_new { format!("{old} NEW {{ global: *; }} OLD;") } else { old.into() });
        let code = [OLD, if is_new { NEW } else { "" }].concat();
        project.shared("search/libaging.so", &code, &[&versions, "-Wl,-soname,libaging.so"]);
    };
    install(true);
    let warnings = project.block(BINDING).cargo().succeeds();
    assert_contains(&warnings, "no linked library has the symbol `never`");

    let calls = r"echo json_encode([a\old(), round(a\of_libm(8)), a\direct(1), a\address(), a\by_value()['c'], a\inline(),
        a\private(), a\written(), a\rest(1, 2), a\Box::make()->size(), a\Lid::make()::class, function_exists('a\never')]);";
    for (mode, php) in project.php().in_every_mode() {
        assert_eq!(php.run(calls), r#"[1,2,2,2,3,5,5,1.5,3,6,"a\\Lid",false]"#, "{mode}");
    }

    install(false);
    assert_eq!(project.php().run(PRESENT), r"a\always a\old a\of_libm a\Box::make");
    let missing = r"try { a\direct(1); } catch (Error $error) { echo a\old(), $error->getMessage(); }";
    for (mode, php) in project.php().in_every_mode() {
        assert_eq!(php.run(missing), r"1Call to undefined function a\direct()", "{mode}");
    }
}

#[test]
fn a_library_that_only_optional_functions_use_may_be_missing_whole() {
    let project = Project::new("absent");
    project.shared("search/libextra.so", "int extra(void) { return 1; }", &[]);
    project.archive("libbuilt_in.a", "int built_in(void) { return 2; }", "-fPIC");
    project.block(
        r#"lib "extra"; lib "./libbuilt_in.a"; int extra(void), built_in(void);
        optional function extra(): int => extra();
        optional function built_in(): int => built_in();"#,
    );
    let script = "echo function_exists('extra') ? extra() : 'no ', built_in();";
    assert_eq!(project.gives(script), "12");
    assert!(!needed_libraries(&project.0.extension().library).contains("extra"));
    assert_eq!(project.php().env("LD_LIBRARY_PATH", "").run(script), "no 2");
}

#[test]
fn it_gets_the_version_that_it_was_built_for_or_none() {
    let project = Project::new("versioned");
    let install = |versions: &[u8]| {
        let marks = |version: &u8| if Some(version) == versions.last() { "@@" } else { "@" };
        let define =
            |n: &u8| format!(r#"int v{n}(void) {{ return {n}; }} __asm__(".symver v{n}, ver{}V{n}");"#, marks(n));
        let script: String = versions.iter().map(|version| format!("V{version} {{ global: ver; }};")).collect();
        project.shared(
            "search/libver.so",
            &versions.iter().map(define).collect::<String>(),
            &[&project.versions(&script)],
        );
    };
    let script = "echo function_exists('ver') ? ver() : 'none';";
    install(&[1, 2]);
    assert_eq!(project.block(r#"lib "ver"; int ver(void); optional function ver(): int => ver();"#).gives(script), "2");
    for (versions, expected) in [(&[1, 2, 3][..], "2"), (&[1], "none")] {
        install(versions);
        assert_eq!(project.php().run(script), expected);
    }
}
