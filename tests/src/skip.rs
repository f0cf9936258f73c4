//! Leaving something out, but never in silence.

use std::io::Write;

/// Says that the running test leaves something out on this flavour. Unlike `eprintln!`, it shows when the test passes.
pub fn announce_skip(reason: &str) {
    let thread = std::thread::current();
    _ = writeln!(std::io::stderr(), "skipped in {}: {reason}", thread.name().unwrap_or("a test"));
}
