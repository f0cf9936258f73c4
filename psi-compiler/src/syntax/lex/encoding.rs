//! A file's bytes, however it was saved, as text with `\n` line ends.

use std::io::Read;

use encoding_rs_io::DecodeReaderBytesBuilder;

/// A byte that is not UTF-8 becomes the private-use character this far above it, so that a literal can get it back.
const STRAY_BYTES: u32 = 0x10_fe00;

pub fn decode(saved: &[u8]) -> Result<String, &'static str> {
    // It converts UTF-16 by its byte order mark, and lets all other bytes through: a literal keeps its own.
    let mut bytes = Vec::new();
    let mut reader = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(saved);
    reader.read_to_end(&mut bytes).map_err(|_| "it is not text")?;
    let characters = bytes.utf8_chunks().flat_map(|chunk| {
        let strays = chunk.invalid().iter().filter_map(|&byte| char::from_u32(STRAY_BYTES + u32::from(byte)));
        chunk.valid().chars().chain(strays)
    });
    let text: String = characters.collect();
    if text.contains('\0') {
        return Err("it has NUL bytes, so it is UTF-16 without a byte order mark, UTF-32, or not text");
    }
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

/// The byte that [`decode`] made this character from, if it was not UTF-8.
pub fn stray_byte(character: char) -> Option<u8> {
    u32::from(character).checked_sub(STRAY_BYTES)?.try_into().ok()
}
