//! One build reports every independent mistake, and nothing that only follows from one.
//!
//! A line that must have an error ends in `//~` and a part of its message.

mod support;

#[track_caller]
fn assert_errors(text: &str) {
    let marked = text.lines().zip(1..).filter_map(|(line, number)| Some((number, line.split_once("//~ ")?.1)));
    let expected: Vec<(usize, &str)> = marked.collect();
    let mut errors: Vec<(usize, String)> =
        support::check(text).into_iter().map(|error| (line(&error), error)).collect();
    errors.sort();
    let is_match = errors.len() == expected.len()
        && errors.iter().zip(&expected).all(|((line, error), (wanted, part))| line == wanted && error.contains(part));
    let errors: Vec<String> = errors.into_iter().map(|(_, error)| error).collect();
    assert!(is_match, "expected {expected:?}, found:\n{}", errors.join("\n"));
}

fn line(error: &str) -> usize {
    error.split_once("input.psi:").and_then(|(_, rest)| rest.split(':').next()?.parse().ok()).unwrap_or(0)
}

#[test]
fn a_broken_declaration_hides_only_what_it_declares() {
    assert_errors(
        "int abs(int number);
        int scale(factor_t factor, int level); //~ unknown type name `factor_t`
        function a(): int => scale(1, 2);
        function b(): int => abs(level); //~ unknown C value `level`
        function c(): int => abs(factor); //~ unknown C value `factor`
        function d(int $n = level): int => abs($n); //~ unknown constant `level`",
    );
}

#[test]
fn what_is_built_on_a_broken_type_is_no_further_mistake() {
    assert_errors(
        "int abs(int number);
        struct pair { number_t left; }; //~ unknown type name `number_t`
        typedef struct pair pair_t;
        typedef result_t (*visit_t)(int); //~ result_t
        enum level { LOW = UNKNOWN, HIGH }; //~ UNKNOWN
        int add(pair_t pair);
        int each(visit_t visit);
        function a(array $pair): int => add($pair);
        function b(callable $fn): int => each($fn);
        function c(int $n = HIGH): int => abs($n + LOW);
        function d(): int => abs(left); //~ unknown C value `left`",
    );
}

#[test]
fn a_missing_header_hides_only_what_it_may_declare() {
    assert_errors(
        r#"#include <no/such/header.h> //~ cannot find the header
        int abs(int number);
        ITS_API its_type declared(void);
        const "ITS_*" in its;
        const int its\LIMIT = ITS_LIMIT + 1;
        class Handle for its_handle * { free its_free; function size(): int => its_size($this); }
        function a(int $n = ITS_DEFAULT): int => its_function($n, ITS_FLAG);
        function b(): int => declared();
        function c(int $count): int => abs($cuont); //~ `$count`
        function d(int $n = "ten"): int => abs($n); //~ default"#,
    );
}

#[test]
fn a_missing_semicolon_does_not_swallow_the_next_item() {
    assert_errors(
        r#"lib "m" //~ expected `;`
        int abs(int number);
        exception c\Error //~ expected `;`
        const int ONE = 1 //~ expected `;`
        const int TWO = ONE + 1;
        function a(): int => abs(TWO) //~ expected `;`
        extern int rand(void);
        long labs(long number) //~ expected `;`
        function b(): int { return rand(); throw c\Error("failed") if rand < ONE; }
        function c(int $n) int => abs($n); //~ expected `:`"#,
    );
}

#[test]
fn each_statement_and_each_method_has_its_own_errors() {
    assert_errors(
        "int abs(int number);
        function a(int $n): int {
            let x = ; //~ expected an expression
            retrun abs($n); //~ did you mean `return`?
        }
        function b(int $n, int &$out): int {
            pre_assert $m > 0; //~ unknown variable `$m`
            return abs($n);
            set $out = to_int(nothing); //~ unknown C value `nothing`
            throw Exception(message) if abs < 0; //~ unknown C value `message`
            free other; //~ unknown C value `other`
        }
        class Db for void * {
            function a(: int => abs(1); //~ expected a PHP type
            function b(): int => abz(1); //~ did you mean `abs`?
            function c(): int => abs(1);
        }",
    );
}

#[test]
fn what_only_looks_like_a_mistake_is_accepted() {
    assert_errors(
        r#"#define SUFFIX "!"
        typedef int lib, class;
        int abs(int number);
        int shutdown(int socket, int how);
        int (use)(int);
        const string GREETING = "hello" SUFFIX;
        const \date = 1;
        const a\b = 1;
        const int \typed = 1;
        const int SIZE = (int) sizeof(unsigned long);
        exception
            Failure
            extends LogicException;
        use abs
            as c_abs;
        void *malloc(unsigned long size);
        void free(void *memory);
        int fill(char *room);
        function either(int $size): int {
            let room = $size > 99 ? (char *) malloc($size) : calloc(99, 1);
            return fill(room);
            free $size > 99 ? room : NULL;
        }
        function a(int $class): int => shutdown($class, (unsigned char) 1) as to_int(shutdown);
        #if 0
        function b(): int => 'not closed;
        #endif"#,
    );
}
