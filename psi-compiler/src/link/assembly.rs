//! Making the C compiler's assembly fit for `global_asm!`, where every block of a crate shares one file.

use std::collections::{HashMap, HashSet};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

fn is_label_part(character: char) -> bool {
    character.is_alphanumeric() || character == '_' || character == '.'
}

fn defined_label(line: &str) -> Option<&str> {
    let line = line.trim_start();
    let operand = [".comm", ".lcomm", ".local", ".set"]
        .iter()
        .find_map(|directive| line.strip_prefix(directive)?.strip_prefix([' ', '\t']));
    let (label, rest) = operand
        .unwrap_or(line)
        .split_at(operand.unwrap_or(line).find(|c| !is_label_part(c)).unwrap_or(operand.unwrap_or(line).len()));
    (!label.is_empty()
        && !label.starts_with(|c: char| c.is_ascii_digit())
        && (operand.is_some() || rest.starts_with(':')))
    .then_some(label)
}

/// The functions and variables that refer to a symbol, directly or through others. Each C name has the `prefix` here.
pub fn users<'a>(assembly: &'a str, symbol: &str, prefix: &str) -> HashSet<&'a str> {
    let (mut referrers, mut owner) = (HashMap::<&str, Vec<&str>>::new(), None);
    for line in assembly.lines() {
        let mut words = line.split(|character| !is_label_part(character)).filter(|word| !word.is_empty());
        let Some(first) = words.next() else { continue };
        if defined_label(line) == Some(first) && !first.starts_with(".L") {
            owner = first.strip_prefix(prefix).or(owner);
        } else if !first.starts_with('.') || [".quad", ".xword"].contains(&first) {
            let names = words.filter_map(|word| word.strip_prefix(prefix));
            names.for_each(|name| referrers.entry(name).or_default().extend(owner));
        }
    }
    let (mut users, mut work) = (HashSet::new(), referrers.remove(symbol).unwrap_or_default());
    while let Some(user) = work.pop() {
        users.insert(user);
        work.extend(referrers.remove(user).unwrap_or_default());
    }
    users
}

/// What [`localize`] makes of a label.
pub fn local_name(label: &str, fingerprint: u64) -> String {
    format!("{label}_{fingerprint:016x}")
}

/// GCC 15 writes long strings in a way that LLVM reads only from version 22.
fn without_base64(line: &str) -> Option<String> {
    let bytes = STANDARD.decode(line.trim().strip_prefix(".base64")?.trim().trim_matches('"')).ok()?;
    Some(format!("\t.byte\t{}\n", bytes.iter().map(u8::to_string).collect::<Vec<_>>().join(",")))
}

/// Gives every label that the text defines a suffix, apart from the shims, whose names have the fingerprint already.
pub fn localize(assembly: &str, fingerprint: u64) -> String {
    let suffix = format!("{fingerprint:016x}");
    let labels: HashSet<&str> =
        assembly.lines().filter_map(defined_label).filter(|label| !label.contains(&suffix)).collect();
    let mut output = String::new();
    for line in assembly
        .lines()
        .filter(|line| ![".file", ".ident", ".addrsig"].iter().any(|d| line.trim_start().starts_with(d)))
    {
        if let Some(bytes) = without_base64(line) {
            output += &bytes;
            continue;
        }
        // What follows a quote is text, and the first word of an indented line is an instruction.
        let (mut code, text) = line.split_at(line.find('"').unwrap_or(line.len()));
        let mut is_operand = defined_label(line).is_some_and(|label| line.trim_start().starts_with(label));
        while let Some(start) = code.find(is_label_part) {
            let end = code[start..].find(|c| !is_label_part(c)).map_or(code.len(), |length| start + length);
            output.push_str(&code[..end]);
            if is_operand && labels.contains(&code[start..end]) && !code[..start].ends_with(['%', '@']) {
                output.extend(["_", &suffix]);
            }
            (code, is_operand) = (&code[end..], true);
        }
        output.extend([code, text, "\n"]);
    }
    output + "\t.text\n"
}

#[cfg(test)]
mod tests {
    #[test]
    fn users_refer_to_the_whole_name() {
        let assembly = "first:\n\tjmp\tgone_too@PLT\n\t.type\thelper, @function\nhelper:\n.L2:\n\tcall\tgone@PLT\n\
            second:\n\tjmp\thelper\ntable:\n\t.quad\tgone\ntext:\n\t.string\t\"gone\"\n";
        assert_eq!(super::users(assembly, "gone", ""), ["helper", "second", "table"].into());
        assert_eq!(super::users(assembly, "go", ""), [].into());
        assert_eq!(super::users("_first:\nLBB0_1:\n\tb\t_gone\n", "gone", "_"), ["first"].into());
    }

    #[test]
    fn base64_becomes_bytes() {
        assert_eq!(super::localize("\t.base64\t\"Yf8A\"\n", 7), "\t.byte\t97,255,0\n\t.text\n");
    }

    #[test]
    fn only_the_texts_own_labels_change() {
        let assembly = "\t.file\t\"a.c\"\nadd:\n\tadd\t.LC0(%rip), %rax\n\tcall\tadd\n\tjmp\tputs@PLT\n.LC0:\n\t.string\t\"add\"\n\t.local\tn.0\n";
        let expected = "add_X:\n\tadd\t.LC0_X(%rip), %rax\n\tcall\tadd_X\n\tjmp\tputs@PLT\n.LC0_X:\n\t.string\t\"add\"\n\t.local\tn.0_X\n\t.text\n";
        assert_eq!(super::localize(assembly, 7), expected.replace('X', "0000000000000007"));
    }
}
