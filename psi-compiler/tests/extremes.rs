//! Input that is too large or too odd to keep as a snapshot.

mod support;

use support::check;

#[track_caller]
fn assert_refused(contents: impl AsRef<[u8]>, reason: &str) {
    let errors = check(contents);
    assert!(matches!(&errors[..], [only] if only.contains(reason)), "expected `{reason}` alone, found {errors:#?}");
}

#[test]
fn a_huge_file_is_refused_by_name() {
    assert_refused(vec![b' '; (16 << 20) + 1], "limit of 16 MiB");
}

#[test]
fn every_way_to_nest_is_bounded() {
    for (open, close) in [("(", ")"), ("- ", ""), ("(int) ", ""), ("1 ? 1 : ", ""), ("", " + 1"), ("", ".x")] {
        let value = format!("{}x{}", open.repeat(20_000), close.repeat(20_000));
        assert_refused(format!("function f(): int => f({value});"), "nesting deeper than 128");
    }
}

#[test]
fn a_long_chain_of_includes_is_refused_by_name() {
    let folder = tempfile::tempdir().unwrap();
    for index in 0..200 {
        std::fs::write(folder.path().join(format!("{index}.psi")), format!("include \"{}.psi\";", index + 1)).unwrap();
    }
    assert_refused(format!("include {:?};", folder.path().join("0.psi")), "nesting deeper than 128");
}

#[test]
fn a_file_that_is_not_text_names_the_cause() {
    assert_refused(b"c\0o\0n\0s\0t\0", "UTF-16 without a byte order mark");
    assert_refused(b"const int CAF\xc9 = 1;", "the byte 0xc9 is not UTF-8");
}

#[test]
fn a_function_is_no_struct_however_often_it_is_dereferenced() {
    assert_eq!(check("int g(void); int h(void); function f(): array => h() as to_array(*g, to_int(y));").len(), 1);
}

#[test]
fn no_cast_lets_c_write_to_a_php_string() {
    for argument in ["(const char *) $s", "(char *) (const char *) $s"] {
        let errors = check(format!("void scribble(char *s); function f(string $s): void => scribble({argument});"));
        assert!(matches!(&errors[..], [only] if only.contains("PHP's own string")), "{errors:?}");
    }
}
