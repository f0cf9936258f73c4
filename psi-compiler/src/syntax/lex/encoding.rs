//! A file's bytes, however it was saved, as text with `\n` line ends.

/// A byte that is not UTF-8 becomes the private-use character this far above it, so that a literal can get it back.
const STRAY_BYTES: u32 = 0x10_fe00;

pub fn decode(bytes: &[u8]) -> Result<String, &'static str> {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(&bytes.as_chunks().0.iter().copied().map(unit).collect::<Vec<_>>())
    };
    let text = match bytes {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => (rest.utf8_chunks())
            .flat_map(|chunk| {
                let strays = chunk.invalid().iter().filter_map(|&byte| char::from_u32(STRAY_BYTES + u32::from(byte)));
                chunk.valid().chars().chain(strays)
            })
            .collect(),
    };
    if text.contains('\0') {
        return Err("it has NUL bytes, so it is UTF-16 without a byte order mark, UTF-32, or not text");
    }
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

/// The byte that [`decode`] made this character from, if it was not UTF-8.
pub fn stray_byte(character: char) -> Option<u8> {
    u32::from(character).checked_sub(STRAY_BYTES)?.try_into().ok()
}
