//! Comparing a test's output with `--EXPECT--` or `--EXPECTF--`.

use std::fmt::Write;

use anyhow::{Context, Result};
use regex::bytes::{Regex, RegexBuilder};
use similar::TextDiff;

pub struct Expectation {
    text: Vec<u8>,
    pattern: Option<Regex>,
}

impl Expectation {
    pub fn exact(text: &[u8]) -> Self {
        Expectation { text: normalize(text), pattern: None }
    }

    pub fn format(text: &[u8]) -> Result<Self> {
        let text = normalize(text);
        Ok(Expectation { pattern: Some(compile(&text).context("--EXPECTF-- is malformed")?), text })
    }

    /// A unified diff, unless the output is as expected.
    pub fn difference(&self, output: &[u8]) -> Option<String> {
        let output = normalize(output);
        if self.pattern.as_ref().map_or(output == self.text, |pattern| pattern.is_match(&output)) {
            return None;
        }
        let actual: Vec<&[u8]> = lines(&output).collect();
        let mut unmatched = actual.as_slice();
        // A line with placeholders is shown as the line that it matches, so that only real differences stand out.
        let expected = lines(&self.text).map(|line| {
            let pattern = self.pattern.as_ref().and_then(|_| compile(line).ok());
            let position = pattern.and_then(|pattern| unmatched.iter().position(|line| pattern.is_match(line)));
            let Some(position) = position else { return line };
            let matched = unmatched[position];
            unmatched = &unmatched[position + 1..];
            matched
        });
        let (expected, actual) = (printable(expected), printable(lines(&output)));
        Some(TextDiff::from_lines(&expected, &actual).unified_diff().header("expected", "actual").to_string())
    }
}

fn normalize(text: &[u8]) -> Vec<u8> {
    let lines: Vec<&[u8]> = lines(text.trim_ascii()).map(|line| line.strip_suffix(b"\r").unwrap_or(line)).collect();
    lines.join(&b'\n')
}

fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(|&byte| byte == b'\n')
}

fn printable<'a>(lines: impl Iterator<Item = &'a [u8]>) -> String {
    let mut text = String::new();
    for line in lines {
        for chunk in line.utf8_chunks() {
            for c in chunk.valid().chars() {
                if c.is_control() { text.extend(c.escape_debug()) } else { text.push(c) }
            }
            _ = write!(text, "{}", chunk.invalid().escape_ascii());
        }
        text.push('\n');
    }
    text
}

fn compile(mut format: &[u8]) -> Result<Regex> {
    let mut pattern = String::from(r"\A");
    while let Some((&byte, rest)) = format.split_first() {
        format = rest;
        if byte == b'%'
            && let Some(regex) = rest.strip_prefix(b"r")
            && let Some(end) = regex.windows(2).position(|pair| pair == b"%r")
        {
            _ = write!(pattern, "(?:{})", str::from_utf8(&regex[..end])?);
            format = &regex[end + 2..];
        } else if let Some(regex) = rest.first().filter(|_| byte == b'%').copied().and_then(placeholder) {
            pattern.push_str(regex);
            format = &rest[1..];
        } else {
            _ = write!(pattern, r"\x{byte:02x}");
        }
    }
    Ok(RegexBuilder::new(&(pattern + r"\z")).unicode(false).dot_matches_new_line(true).size_limit(1 << 28).build()?)
}

fn placeholder(letter: u8) -> Option<&'static str> {
    Some(match letter {
        b's' => r"[^\r\n]+",
        b'S' => r"[^\r\n]*",
        b'a' => ".+",
        b'A' => ".*",
        b'w' => r"\s*",
        b'd' => r"\d+",
        b'i' => r"[-+]?\d+",
        b'x' => "[[:xdigit:]]+",
        b'f' => r"[-+]?(?:\d+(?:\.\d+)?|\.\d+)(?:[eE][-+]?\d+)?",
        b'c' => ".",
        b'e' => "/",
        b'0' => r"\x00",
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::Expectation;

    fn difference(format: &str, output: &[u8]) -> Option<String> {
        Expectation::format(format.as_bytes()).unwrap().difference(output)
    }

    #[test]
    fn placeholders() {
        assert_eq!(
            difference("%s:%d %i %f %x%0 %r(a|b)+%r 5% (é)%A", "f.php:3 -1 1.5E+3 fF\0 ab 5% (é)\n.".as_bytes()),
            None
        );
        assert_eq!(difference("a%cb", b"a\xffb\r\n"), None);
        for (format, output) in [("%d", "x"), ("%s", "a\nb"), ("a%s", "a"), ("a.", "ab"), ("%ra|b%r", "ab")] {
            assert!(difference(format, output.as_bytes()).is_some(), "{format} {output}");
        }
    }

    #[test]
    fn a_diff_shows_only_the_lines_that_differ() {
        let diff = difference("line %d\nok", b"line 7\n\xff\0").unwrap();
        assert_eq!(diff, "--- expected\n+++ actual\n@@ -1,2 +1,2 @@\n line 7\n-ok\n+\\xff\\0\n");
    }
}
