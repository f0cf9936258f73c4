use psi_clang::{Bits, Constant, Facts, Layout, Request, Storage, read_in_this_process};

fn read(source: &str, probes: &[&str]) -> Facts {
    let probes = probes.iter().map(|probe| probe.to_string()).collect();
    read_in_this_process(&Request { source: source.into(), patterns: vec!["*".into()], probes, ..Request::default() })
        .unwrap()
}

#[test]
fn functions_have_names_symbols_and_array_parameters() {
    let facts = read(
        r#"int open_it(const char *__path, int pair[2]) __asm__("open_it64") __attribute__((nonnull(1)));
           static inline int twice(int x) { return 2 * x; }
           typedef int (*visitor)(const char *text, int length);
           void each(visitor visit, void other(int index));
           typedef union { int *first; long *second; } either __attribute__((transparent_union));
           void accept_either(either pointer);
           #define open_alias open_it"#,
        &[],
    );
    let open = &facts.functions["open_alias"];
    assert_eq!(open.symbol.as_deref(), Some("open_it64"));
    assert_eq!(open.signature.prototype("open_it"), "int open_it(const char *path, int pair[2])");
    assert_eq!(open.signature.parameters.iter().map(|p| p.nonnull).collect::<Vec<_>>(), [true, false]);
    assert_eq!(facts.functions["twice"].symbol, None);
    let each = &facts.functions["each"].signature.parameters;
    assert!(each[0].ty.callback().unwrap().parameters[1].is_length());
    assert_eq!(each[1].ty.callback().unwrap().parameters[0].plain_name(), Some("index"));
    assert_eq!(facts.functions["accept_either"].signature.parameters[0].ty.spelling, "int *");
}

#[test]
fn records_flatten_anonymous_members() {
    let facts = read(
        "typedef struct __attribute__((packed)) { unsigned char a : 3, b : 5, : 0; union { long c; double d; }; } s;",
        &[],
    );
    let record = &facts.records["s"];
    assert_eq!(record.layout, Some(Layout { size: 9, align: 1 }));
    let fields: Vec<_> = record.fields.iter().map(|f| (f.name.as_str(), f.offset, f.bits, f.in_union)).collect();
    let bits = |shift, width| Some(Bits { shift, width });
    assert_eq!(
        fields,
        [("a", 0, bits(0, 3), false), ("b", 0, bits(3, 5), false), ("c", 1, None, true), ("d", 1, None, true)]
    );
}

#[test]
fn values_survive_macros_that_are_no_expressions() {
    let facts = read(
        "#define A_OPEN {\n#define B_INDIRECT A_OPEN (0)\n#define HUGE_ONE 0xffffffffffffffffULL\n#define HALF 0.5\n\
         #define TEXT (\"a\\0\" \"\\xff\")\n#define MINUS ((void (*)(void *)) -1)\nenum { SAME = 3 };\n#define SAME SAME\n\
         extern int shared; static int own;\n#define INDIRECT (shared + 1)\n#define RENAMED HALF\n#define SEVEN 7",
        &["HALF * 4", "const unsigned long *", "missing", "(short) 1"],
    );
    let constant = |name: &str| facts.values[name].constant.clone();
    assert_eq!(constant("HUGE_ONE"), Some(Constant::Int(u64::MAX.into())));
    assert_eq!(constant("RENAMED"), Some(Constant::Float(0.5)));
    assert_eq!(constant("TEXT"), Some(Constant::String(b"a\0\xff".into())));
    assert_eq!(constant("MINUS"), Some(Constant::Int(-1)));
    assert_eq!(constant("SAME"), Some(Constant::Int(3)));
    assert_eq!(constant("SEVEN"), Some(Constant::Int(7)));
    assert_eq!(constant("INDIRECT"), None);
    assert_eq!(facts.values["shared"].storage, Storage::Symbol("shared".into()));
    assert_eq!(facts.values["own"].storage, Storage::Private);
    assert_eq!(facts.probes["HALF * 4"].as_ref().unwrap().constant, Some(Constant::Float(2.0)));
    assert_eq!(facts.probes["const unsigned long *"].as_ref().unwrap().ty.spelling, "const unsigned long *");
    assert_eq!(facts.probes["(short) 1"].as_ref().unwrap().ty.spelling, "short");
    assert!(facts.probes["missing"].as_ref().unwrap_err().contains("undeclared"));
}

#[test]
fn an_error_in_a_header_leads_back_to_the_source() {
    let source = "long abs(long number);\n#include <stdlib.h>";
    let facts = read(source, &[]);
    let [diagnostic] = &facts.diagnostics[..] else { panic!("{:?}", facts.diagnostics) };
    assert_eq!(diagnostic.offset, source.find('#').unwrap());
    assert_eq!(diagnostic.notes, [source.find("abs").unwrap()]);
    assert!(diagnostic.in_header.as_ref().unwrap().contains("stdlib.h"));
}
