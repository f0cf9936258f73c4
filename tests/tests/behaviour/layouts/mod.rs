//! Generated struct layouts cross to the system compiler's C and back, by value and by pointer.
//!
//! C compares each field with a literal, and fills each from one, so a mistake cannot cancel itself on the way back.

mod generate;

use generate::Layout;
use psi_tests::{Crate, Php, Random};

const SEED: u64 = 0x5eed;
const COUNT: usize = 60;

#[derive(Default)]
struct Sources {
    header: String,
    library: String,
    bindings: String,
    script: String,
}

impl Sources {
    fn add(&mut self, Layout { name, definition, value }: &Layout, random: &mut Random) {
        // The arguments in front leave the struct a varying number of registers of each kind.
        let types = [vec!["int64_t"; random.below(7)], vec!["double"; random.below(9)]].concat();
        let parameters: String = types.iter().zip(0..).map(|(ty, i)| format!("{ty} before_{i}, ")).collect();
        let arguments: String = (0..types.len()).map(|i| format!("{i}, ")).collect();
        let others_arrived: String = (0..types.len()).map(|i| format!("before_{i} == {i} && ")).collect();

        let fields = value.scalars("(*value)");
        let are_equal: String = fields.iter().map(|(path, literal)| format!("{path} == {literal} && ")).collect();
        let assignments: String = fields.iter().map(|(path, literal)| format!("{path} = {literal}; ")).collect();

        self.header += definition;
        for (prototype, body) in [
            (
                format!("bool {name}_in_pointer(const {name} *value)"),
                format!("return {are_equal}(uintptr_t) value % _Alignof({name}) == 0;"),
            ),
            (format!("void {name}_out_pointer({name} *value)"), assignments),
            (
                format!("bool {name}_in_value({parameters}{name} value, int after, float last)"),
                format!("return {others_arrived}after == 7 && last == 0.5 && {name}_in_pointer(&value);"),
            ),
            (
                format!("{name} {name}_out_value(int wanted)"),
                format!("{name} value = {{0}}; if (wanted == 7) {name}_out_pointer(&value); return value;"),
            ),
        ] {
            self.header += &format!("{prototype};\n");
            self.library += &format!("{prototype} {{ {body} }}\n");
        }

        self.bindings += &format!(
            "function {name}::in_pointer(array $value): bool => {name}_in_pointer($value);
            function {name}::out_pointer(array &$value): void => {name}_out_pointer(&$value);
            function {name}::in_value(array $value): bool => {name}_in_value({arguments}$value, 7, 0.5);
            function {name}::out_value(): array => {name}_out_value(7);\n"
        );
        self.script += &format!("check('{name}', '{definition}', {});\n", value.in_php());
    }
}

const CHECK: &str = r#"
    function check(string $name, string $definition, array $value): void {
        "$name\\out_pointer"($filled);
        $failures = array_keys([
            'to C by pointer' => "$name\\in_pointer"($value),
            'to C by value' => "$name\\in_value"($value),
            'from C by pointer' => $filled === $value,
            'from C by value' => "$name\\out_value"() === $value,
        ], false);
        echo $failures ? "\n" . implode(', ', $failures) . ": $definition" : '.';
    }"#;

#[test]
fn generated_layouts_round_trip() {
    let seed = std::env::var("PSI_TEST_SEED").map_or(SEED, |seed| seed.parse().expect("PSI_TEST_SEED is a number"));
    let (mut random, mut sources) = (Random(seed), Sources::default());
    for layout in generate::layouts(&mut random, COUNT) {
        sources.add(&layout, &mut random);
    }

    let user = Crate::new("layouts");
    user.write("layouts.h", format!("#include <stdbool.h>\n#include <stdint.h>\n{}", sources.header));
    user.write("layouts.c", format!("#include \"layouts.h\"\n{}", sources.library)).c_library("layouts.c");
    user.write("layouts.psi", format!("lib \"layouts\";\n#include \"layouts.h\"\n{}", sources.bindings));
    user.write("src/lib.rs", "psi::psi! { include \"layouts.psi\"; }\npsi::module!();");

    let printed = Php::with(&user.build()).run(&format!("{CHECK}\n{}", sources.script));
    assert!(printed == ".".repeat(COUNT), "with the seed {seed}:\n{printed}");
}
