//! Bounds that keep any input from exhausting the compiler.

pub const FILE_SIZE: u64 = 16 << 20;
pub const NESTING: usize = 128;
/// Conditional includes are read before their conditions are known, and so can multiply.
pub const FILES: usize = 10_000;

pub fn too_deep() -> String {
    format!("nesting deeper than {NESTING} levels is over psi's limit")
}
