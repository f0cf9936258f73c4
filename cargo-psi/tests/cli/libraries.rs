//! Drafts of real headers, which must build, load and withstand careless scripts with no edit.

use crate::sandbox::{Sandbox, Verdict, assert_contains, fixture};

/// `dangers` must be left out.
fn check(name: &str, options: &str, (call, answer): (&str, &str), dangers: &[&str]) {
    let sandbox = Sandbox::new(name);
    let report = sandbox.create(name, options);
    let run = |code: &str| sandbox.psi(name, "run -- -r").arg(code).succeeds().stdout;
    assert_eq!(run(&format!("echo {call};")), answer);
    sandbox.psi(name, "test").succeeds();

    let count = |what| run(&format!("echo count((new ReflectionExtension('{name}'))->get{what}());"));
    assert_contains(&report, &format!("Bound {} functions and {} constants", count("Functions"), count("Constants")));
    let (binding, bound) = (
        sandbox.read(&format!("{name}/{name}.psi")),
        run(&format!("echo implode(' ', get_extension_funcs('{name}'));")),
    );
    for danger in dangers {
        assert!(!bound.split(' ').any(|own| own == format!("{name}\\{danger}")), "{danger} is bound by\n{binding}");
    }

    let survival = sandbox.psi(name, "run").arg(fixture("careless.php")).arg(name).succeeds();
    assert!(survival.stdout.ends_with("survived"), "{}", survival.stdout);
    crate::stubs::compare_with_reflection(&sandbox, name);
}

#[test]
fn zlib() {
    let dangers = ["gzprintf", "gzclose", "gzfwrite", "gzungetc", "zError", "compress", "deflate"];
    check("z", "--header zlib.h --lib z", ("z\\crc32(0, 'abc'), z\\Z_BEST_COMPRESSION", "8915685789"), &dangers);
}

#[test]
fn sqlite() {
    let dangers = ["sqlite3_free", "sqlite3_bind_text", "sqlite3_uri_key", "sqlite3_keyword_check", "sqlite3_shutdown"];
    check("sq", "--header sqlite3.h --pkg sqlite3", ("sq\\sqlite3_complete('SELECT 1;')", "1"), &dangers);
}

#[test]
fn sodium() {
    let dangers = ["crypto_secretbox_easy", "crypto_verify_32", "sodium_misuse", "sodium_stackzero", "sodium_memcmp"];
    check("na", "--header sodium.h --lib sodium", ("na\\crypto_secretbox_keybytes()", "32"), &dangers);
}

#[test]
fn xxhash() {
    let dangers = ["XXH32_freeState", "XXH32_createState", "XXH3_64bits_withSecret", "XXH128_cmp"];
    let call = "xx\\XXH32('abc', 0), ' ', dechex(xx\\XXH64('', 0)), ' ', dechex(xx\\XXH3_128bits('')['high64'])";
    check("xx", "--header xxhash.h --lib xxhash", (call, "852579327 ef46db3751d8e999 99aa06d3014798d8"), &dangers);
}

#[test]
fn zstd() {
    let dangers = ["ZSTD_compress", "ZSTD_freeCCtx", "ZSTD_CCtx_refPrefix", "ZSTD_CCtx_refCDict"];
    let call = "zs\\ZSTD_isError(zs\\ZSTD_findFrameCompressedSize('junk')), zs\\ZSTD_CONTENTSIZE_UNKNOWN";
    check("zs", "--header zstd.h --pkg libzstd", (call, "1-1"), &dangers);
}

#[test]
fn curl() {
    let dangers = ["curl_easy_setopt", "curl_easy_cleanup", "curl_multi_add_handle", "curl_global_cleanup"];
    let call = "get_class(cu\\curl_easy_init()), cu\\CURLOPT_URL, function_exists('cu\\fopen') ? ' and libc' : ''";
    check("cu", "--header curl/curl.h --pkg libcurl", (call, "cu\\CURL10002"), &dangers);
}
