//! People follow an error's help. So each help that proposes text is applied here, and the result must build and work.

use std::collections::BTreeSet;
use std::fs;
use std::sync::LazyLock;

use proc_macro2::{TokenStream, TokenTree};
use psi_compiler::Environment;
use psi_tests::{Crate, Php, tests_folder, workspace};
use regex::Regex;

const CASES: &str = include_str!("../../advice/cases.txt");
const LIBRARY: &str = "#include \"library.h\"\n";

/// The words of a help that stand for something of the user's.
static PLACEHOLDERS: LazyLock<Regex> = LazyLock::new(|| {
    let words =
        "a|b|A|f|n|Class|code|condition|count|element|field|handle|key|message|NAME|Name|otherwise|owner|pointer|size";
    Regex::new(&format!(r"…|lib_\\\*|\b({words}|value|VALUE)\b")).unwrap()
});

struct Case {
    number: usize,
    binding: &'static str,
    php: &'static str,
    json: &'static str,
}

impl Case {
    fn all() -> Vec<Case> {
        let case = |(number, paragraph): (usize, &'static str)| {
            let (binding, check) = paragraph.trim_end().rsplit_once("\n> ")?;
            let (php, json) = check.split_once(" is ").expect(check);
            Some(Case { number, binding, php, json })
        };
        CASES.split("\n\n").enumerate().filter_map(case).collect()
    }

    /// `side` is `$1` for the mistake, and `$2` for what the help makes of it.
    fn text(&self, side: &str) -> String {
        static EDIT: LazyLock<Regex> = LazyLock::new(|| Regex::new("«([^→]*)→([^»]*)»").unwrap());
        EDIT.replace_all(self.binding, side).into()
    }

    fn is_rust(&self) -> bool {
        self.binding.starts_with("#[")
    }

    fn helps(&self) -> Vec<String> {
        let environment = Environment::without_linker(tests_folder("advice"), &psi_clang::read_in_this_process);
        let wrong = self.text("$1").replace('§', "");
        let tokens = |text: &str| text.parse::<TokenStream>().expect(text);
        helps_in(match wrong.strip_prefix("#[psi::psi_impl(").and_then(|rest| rest.split_once(")] ")) {
            Some((signature, function)) => {
                psi_compiler::expand_psi_impl(tokens(signature), tokens(function), &environment)
            }
            None => psi_compiler::expand_psi(tokens(&format!("{LIBRARY}{wrong}")), &environment),
        })
    }

    /// Whether its edits bring in one of the help's pieces of code, or take one out that it says to remove.
    fn follows(&self, help: &str) -> bool {
        let [wrong, right] = ["$1", "$2"].map(|side| self.text(side).replace('§', ""));
        code_in(help).any(|code| {
            let pattern = Regex::new(&PLACEHOLDERS.replace_all(&regex::escape(code), ".*?")).unwrap();
            let count = |text: &str| pattern.find_iter(text).count();
            if help.starts_with("remove") { count(&right) != count(&wrong) } else { count(&right) > 0 }
        })
    }
}

fn helps_in(expansion: TokenStream) -> Vec<String> {
    let of = |tree| match tree {
        TokenTree::Group(group) => helps_in(group.stream()),
        TokenTree::Literal(literal) => match syn::Lit::new(literal) {
            syn::Lit::Str(message) => help_lines(&message.value()).collect(),
            _ => Vec::new(),
        },
        TokenTree::Ident(_) | TokenTree::Punct(_) => Vec::new(),
    };
    expansion.into_iter().flat_map(of).collect()
}

fn help_lines(text: &str) -> impl Iterator<Item = String> {
    text.lines().filter_map(|line| line.strip_prefix("help: ")).map(String::from)
}

fn code_in(help: &str) -> impl Iterator<Item = &str> {
    help.split('`').skip(1).step_by(2)
}

#[test]
fn every_help_that_proposes_text_has_a_case() {
    let mut followed = BTreeSet::new();
    let mut strays = Vec::new();
    for case in Case::all() {
        let (own, others): (Vec<_>, Vec<_>) = case.helps().into_iter().partition(|help| case.follows(help));
        if own.is_empty() {
            strays.push(format!("{}\nfollows none of {others:#?}", case.binding));
        }
        followed.extend(own);
    }

    let snapshots = fs::read_dir(workspace().join("psi-compiler/tests/mistakes/snapshots")).unwrap();
    let reports: String = snapshots.map(|file| fs::read_to_string(file.unwrap().path()).unwrap()).collect();
    let proposes_text =
        |help: &String| code_in(help).any(|code| code.contains([' ', '(', '=', ';', '{', '[', '&', '*']));
    let is_exempt =
        |help: &str| CASES.lines().filter_map(|line| line.strip_prefix("! ")).any(|own| help.starts_with(own));
    let untried: BTreeSet<String> = help_lines(&reports)
        .filter(proposes_text)
        .filter(|help| !is_exempt(help) && !followed.contains(help))
        .collect();
    assert!(strays.is_empty() && untried.is_empty(), "{}\nno case follows {untried:#?}", strays.join("\n"));
}

#[test]
fn what_a_help_proposes_builds_and_works() {
    let cases = Case::all();
    let numbered = |case: &Case, text: &str| text.replace('§', &format!("_{}", case.number));
    let mended = |is_rust: bool| -> String {
        let chosen = cases.iter().filter(|case| case.is_rust() == is_rust);
        chosen.map(|case| numbered(case, &case.text("$2")) + "\n").collect()
    };
    let user = Crate::new("advice");
    for file in ["library.h", "api.psi"] {
        user.write(file, fs::read(tests_folder("advice").join(file)).unwrap());
    }
    user.write("src/lib.rs", format!("psi::psi! {{\n{LIBRARY}{}}}\n{}psi::module!();\n", mended(false), mended(true)));

    let mut script = String::from(
        r#"function thrown(callable $call): string {
            try { $call(); } catch (Throwable $thrown) { return $thrown::class . ": {$thrown->getMessage()}"; }
            return 'nothing';
        }"#,
    );
    script.extend(
        cases.iter().map(|case| numbered(case, &format!("\necho json_encode((fn () => {})()), \"\\n\";", case.php))),
    );
    let printed = Php::with(&user.build()).run(&script);
    assert_eq!(printed.lines().count(), cases.len(), "{printed}");
    let wrong = cases.iter().zip(printed.lines()).filter(|(case, json)| numbered(case, case.json) != *json);
    let wrong: Vec<_> = wrong.map(|(case, json)| format!("{}\ngives {json}", case.text("$2"))).collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n\n"));
}
