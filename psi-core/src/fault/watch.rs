//! Script code that runs in the middle of a call, where it could undo a check or free what is yet to be read.

use super::attention;
use super::place::Place;
use super::throw::{self, ERROR, Outcome};

/// Runs `script`, and fails if that threw or used the extension: what the call knows of C may then no longer hold.
pub(crate) fn watched(place: Place, script: impl FnOnce()) -> Outcome {
    let before = attention::thread().begin_watch();
    script();
    let after = attention::thread().end_watch();
    throw::check()?;
    if before == after {
        return Ok(());
    }
    Err(place.throw(ERROR, format_args!("cannot use this extension while it is being converted")))
}
