//! The macros, where the surrounding crate makes things as hard for them as it can.

#![forbid(unsafe_code)]
#![deny(warnings, missing_docs, rust_2018_idioms, unused_qualifications, unused_results, trivial_casts)]
#![deny(clippy::all, clippy::pedantic)]

#[no_implicit_prelude]
mod without_prelude {
    ::psi::psi! {
        #include <stdlib.h>
        #include <string.h>

        typedef struct counter { int count; } counter;
        static counter *counter_new(void) { return calloc(1, sizeof(counter)); }
        static int counter_next(counter *counter) { return ++counter->count; }
        static int apply(int (*function)(int), int number) { return function(number); }

        const float bare::HALF = 0.5;
        exception bare::Error;
        startup srand(1);
        class bare::Counter for counter * {
            free free;
            static function start(): self => counter_new();
            function next(): int => counter_next($this);
        }
        function bare::divide(int $a, int $b = 2): array => div($a, $b);
        function bare::apply(callable $fn, int $n): int => apply($fn, $n);
        function bare::copy(?string $text): string {
            pre_assert $text != NULL;
            return strdup($text);
            free strdup;
        }
    }

    #[::psi::psi_impl(function bare::twice(int $n, int &$half = NULL): int)]
    fn twice(number: i32, half: &mut i32) -> i32 {
        *half = number / 2;
        number * 2
    }

    #[::psi::psi_impl(function bare::parse(string $text): int|false)]
    fn parse(text: &str) -> ::core::result::Result<::core::option::Option<u8>, ::core::num::ParseIntError> {
        text.parse().map(|number| (number > 0).then_some(number))
    }
}

/// The names that generated code uses mean something else here.
#[allow(dead_code, non_upper_case_globals, non_camel_case_types, unused_macros)]
mod shadowed {
    struct Option;
    struct Ok;
    struct Frame;
    struct usize;
    const frame: u8 = 0;
    const result: u8 = 0;
    mod core {}
    macro_rules! assert {
        () => {};
    }

    psi::psi! {
        typedef struct counter counter;
        static int peek(counter *counter) { return *(int *) counter; }

        function shadowed::peek(bare::Counter $counter): int {
            return peek($counter);
            throw bare::Error("not started", 7) if peek == 0;
        }
    }

    #[psi::psi_impl(function shadowed::call(int $n): int)]
    fn call(number: i64) -> i64 {
        number + 1
    }
}

macro_rules! bind {
    ($php:ident, $c:ident, $ty:ty, $default:expr, $number:ident) => {
        psi::psi! {
            #include <stdlib.h>
            #define OFFSET $default
            function made::$php($ty $n = $default): $ty => $c($n - OFFSET);
        }

        #[psi::psi_impl]
        fn $number(number: u8) -> u8 {
            number / 2
        }
    };
}
bind!(small, abs, int, 1 + 2, halve);
bind!(large, labs, int, -4, halve_again);

psi::psi! {
    struct impl { int type; int self; int match; };
    enum { Self = 1, crate = 2 };
    static int fn(struct impl mod, int super) { return mod.type + mod.self + mod.match + super; }
    static struct impl loop(int async) { return (struct impl) { async, Self, crate }; }

    const int mod::type = Self + crate;
    function mod::move(array $ref, int $self): int {
        let mod = arrval($ref);
        let super = intval($self);
        return to_int(fn);
    }
    function mod::crate(int $async): array => loop($async);
}

#[psi::psi_impl]
fn r#where(r#type: i64) -> i64 {
    r#type
}

psi::module!();
