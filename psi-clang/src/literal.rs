//! C's string literals, to bytes and back.

use std::fmt::Write;

/// The bytes that the text between a literal's quotes stands for.
pub fn unescape(text: &str) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::with_capacity(text.len());
    let mut rest = text;
    while let Some((plain, escape)) = rest.split_once('\\') {
        bytes.extend(plain.as_bytes());
        let letter = escape.chars().next().ok_or("the literal ends in a backslash")?;
        rest = &escape[letter.len_utf8()..];
        match letter {
            '0'..='7' => {
                rest = escape;
                bytes.push(byte(&mut rest, 8, 3)?);
            }
            'x' => bytes.push(byte(&mut rest, 16, usize::MAX)?),
            'u' | 'U' => {
                let length = if letter == 'u' { 4 } else { 8 };
                let digits = take_digits(&mut rest, 16, length);
                let code = u32::from_str_radix(digits, 16).ok().filter(|_| digits.len() == length);
                let character = code.and_then(char::from_u32);
                let character = character.ok_or(format!("`\\{letter}` takes a code point in {length} hex digits"))?;
                bytes.extend(character.encode_utf8(&mut [0; 4]).as_bytes());
            }
            '\n' => {}
            '\\' | '\'' | '"' | '?' => bytes.push(letter as u8),
            _ => {
                let index = "abefnrtv".find(letter).ok_or(format!("`\\{letter}` is not an escape in C"))?;
                bytes.push(b"\x07\x08\x1b\x0c\n\r\t\x0b"[index]);
            }
        }
    }
    bytes.extend(rest.as_bytes());
    Ok(bytes)
}

/// A literal, quotes included, that stands for exactly these bytes.
pub fn quote(bytes: &[u8]) -> String {
    let mut text = String::from('"');
    for &byte in bytes {
        match byte {
            // A question mark could begin a trigraph.
            b'"' | b'\\' | b'?' => text.extend(['\\', byte as char]),
            b' '..=b'~' => text.push(byte as char),
            _ => _ = write!(text, "\\{byte:03o}"),
        }
    }
    text + "\""
}

fn byte(rest: &mut &str, radix: u32, most: usize) -> Result<u8, String> {
    let digits = take_digits(rest, radix, most);
    let prefix = if radix == 16 { "x" } else { "" };
    u8::from_str_radix(digits, radix).map_err(|_| format!("`\\{prefix}{digits}` is not a byte"))
}

fn take_digits<'a>(rest: &mut &'a str, radix: u32, most: usize) -> &'a str {
    let digits;
    (digits, *rest) = rest.split_at(rest.chars().take(most).take_while(|c| c.is_digit(radix)).count());
    digits
}

#[cfg(test)]
mod tests {
    use super::{quote, unescape};

    #[test]
    fn escapes_follow_c() {
        assert_eq!(unescape(r"\033[0m\x41\n\0é\u00e9").unwrap(), b"\x1b[0mA\n\0\xc3\xa9\xc3\xa9");
        assert_eq!(unescape(r"\x100").unwrap_err(), r"`\x100` is not a byte");
        assert_eq!(unescape(r"\q").unwrap_err(), r"`\q` is not an escape in C");
    }

    #[test]
    fn every_byte_survives_quoting() {
        let bytes: Vec<u8> = (0..=255).flat_map(|byte| [byte, b'1']).collect();
        let quoted = quote(&bytes);
        assert_eq!(unescape(&quoted[1..quoted.len() - 1]).unwrap(), bytes);
    }
}
