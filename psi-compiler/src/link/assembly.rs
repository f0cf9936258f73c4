//! Making the C compiler's assembly fit for `global_asm!`, where every block of a crate shares one file.

use std::collections::HashSet;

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
    fn only_the_texts_own_labels_change() {
        let assembly = "\t.file\t\"a.c\"\nadd:\n\tadd\t.LC0(%rip), %rax\n\tcall\tadd\n\tjmp\tputs@PLT\n.LC0:\n\t.string\t\"add\"\n\t.local\tn.0\n";
        let expected = "add_X:\n\tadd\t.LC0_X(%rip), %rax\n\tcall\tadd_X\n\tjmp\tputs@PLT\n.LC0_X:\n\t.string\t\"add\"\n\t.local\tn.0_X\n\t.text\n";
        assert_eq!(super::localize(assembly, 7), expected.replace('X', "0000000000000007"));
    }
}
