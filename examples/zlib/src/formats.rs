//! What needs no C can be written in Rust.

/// Whether the data begins as a gzip file does.
#[psi::psi_impl(function zlib::is_gzip(string $data): bool)]
fn is_gzip(data: &[u8]) -> bool {
    matches!(data, [0x1f, 0x8b, 8, ..])
}
