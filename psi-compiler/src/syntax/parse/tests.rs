use std::path::Path;

use crate::base::{Sink, Sources, Token};
use crate::syntax::lex::{lex_file, lex_inline};
use crate::syntax::load::{Liberties, Loader, Role};

const EVERY_ITEM: &str = r#"
    lib "z";
    lib pkg "sqlite3";
    #pragma lib "m"
    #include <sys/types.h>
    #define TWICE(x) ((x) * 2)
    typedef struct db db;
    extern int abs(int number);

    /// The answer.
    const int a::b::ANSWER = 6 * 07 - 0x0 + -1;
    const string a::NAME = "x" SUFFIX "y\n";
    const "Z_*" in zlib;
    exception a::Error extends LogicException;
    startup init(1u, 'c', .5, 1e-3);
    shutdown done();
    use abs as c_abs, labs;

    /** A handle. */
    class a::Db for struct db * {
        free db_close;
        static function open(string $path, ?int &$code = NULL): self|false {
            let db = &NULL;
            temp size = sizeof(struct db *) << 1 >= 2 ? p->x.y[0] : ~(unsigned) $code;
            pre_assert size != 0 && !done;
            return db_open($path, db) as to_object(*db);
            throw a::Error("failed", errno) if db_open < 0;
            set $code = to_array(*db, to_array(*next, ...));
            free *db, g(db);
        }
    }
    pure function a::each(callable $fn, mixed ...$rest): int =>
        each(callback(data, n) via data as intval($fn(to_int(n))) else -1);
"#;

/// The PSI items' trees, and the text of the rest.
fn read(tokens: Vec<Token>) -> (Vec<String>, Vec<String>) {
    let (mut sources, mut sink) = (Sources::default(), Sink::default());
    let tokens = sources.add(tokens);
    let pieces = Loader::new(&mut sources, Path::new(""), Liberties::default()).load_tokens(tokens);
    let tree = super::parse(&pieces, &sources, &Default::default(), &mut sink);
    assert_eq!(sink.errors, []);
    let c = pieces.iter().filter(|piece| !matches!(piece.role, Role::Psi)).flat_map(|piece| &piece.tokens);
    (tree.items.iter().map(|item| format!("{item:?}")).collect(), c.map(|&id| sources[id].text.clone()).collect())
}

#[test]
fn inline_text_and_a_file_give_the_same_tree() {
    let inline = read(lex_inline(EVERY_ITEM.parse().unwrap()));
    assert_eq!(inline.0.len(), 12);
    assert_eq!(inline, read(lex_file(EVERY_ITEM, 0.into())));
}

#[test]
fn both_namespace_separators_give_the_same_tree() {
    assert_eq!(read(lex_file(EVERY_ITEM, 0.into())), read(lex_file(&EVERY_ITEM.replace("::", "\\"), 0.into())));
}
