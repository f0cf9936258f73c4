//! From C's names to those of cases and class constants.

/// What the one `*` of a glob has matched in `name`.
pub fn starred<'n>(glob: &str, name: &'n str) -> &'n str {
    let (before, after) = glob.split_once('*').unwrap_or_default();
    name.get(before.len()..name.len() - after.len()).unwrap_or_default()
}

/// The length of the whole words that all the names start with. Each keeps at least one.
pub fn common_prefix(names: &[&str]) -> usize {
    let first = names.first().copied().unwrap_or_default();
    let is_shared = |end: usize| {
        names.iter().all(|name| name.get(..end).is_some_and(|start| first.starts_with(start)) && starts_word(name, end))
    };
    (1..first.len()).rfind(|&end| is_shared(end)).unwrap_or(0)
}

fn starts_word(name: &str, at: usize) -> bool {
    match name.as_bytes().get(at - 1..=at) {
        Some([before, first]) => {
            *first != b'_' && (*before == b'_' || (before.is_ascii_lowercase() && first.is_ascii_uppercase()))
        }
        _ => false,
    }
}

/// Two numbers stay apart, so that `1_1` is not `11`.
pub fn pascal_case(name: &str) -> String {
    let mut result = String::new();
    for word in name.split('_') {
        let mut letters = word.chars();
        let Some(first) = letters.next() else { continue };
        if first.is_ascii_digit() && result.ends_with(|last: char| last.is_ascii_digit()) {
            result.push('_');
        }
        result.extend(first.to_uppercase());
        result += &if word.contains(char::is_lowercase) {
            letters.as_str().to_owned()
        } else {
            letters.as_str().to_lowercase()
        };
    }
    as_identifier(&result)
}

/// PHP keeps `::class` for itself.
pub fn as_identifier(name: &str) -> String {
    match name.starts_with(|first: char| first.is_ascii_digit()) {
        true => format!("_{name}"),
        false if name.eq_ignore_ascii_case("class") => format!("{name}_"),
        false => name.into(),
    }
}

#[cfg(test)]
mod tests {
    use super::{common_prefix, pascal_case, starred};

    #[test]
    fn cases_are_in_pascal_case() {
        let names = ["STREAM_START", "3D", "UTF_8", "UTF16LE", "1_1", "compressionLevel", "RowMajor", "_A__B", "CLASS"];
        let cases = ["StreamStart", "_3d", "Utf8", "Utf16le", "_1_1", "CompressionLevel", "RowMajor", "AB", "Class_"];
        assert_eq!(names.map(pascal_case), cases);
        assert_eq!(starred("YAML_*_EVENT", "YAML_NO_EVENT"), "NO");
    }

    #[test]
    fn a_prefix_is_whole_words() {
        assert_eq!(common_prefix(&["MDB_FIRST", "MDB_FIRST_DUP"]), "MDB_".len());
        assert_eq!(common_prefix(&["LINE_SOLID", "LINE_SHORT"]), "LINE_".len());
        assert_eq!(common_prefix(&["CblasNoTrans", "CblasTrans"]), "Cblas".len());
        assert_eq!(common_prefix(&["A_ONLY_ONE"]), "A_ONLY_".len());
        assert_eq!(common_prefix(&["RED", "REST"]), 0);
    }
}
