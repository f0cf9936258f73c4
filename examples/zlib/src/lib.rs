//! Checksums, compression and gzip files, from zlib.

mod checksums;
mod files;
mod formats;
mod pieces;
mod streams;
mod strings;

psi::psi! {
    lib "z";
    #include <zlib.h>

    const "Z_*" in zlib;

    /// zlib refused the data, or could not use a file. The code is one of `Z_DATA_ERROR` and its like.
    exception zlib::Error;

    /// The version of the zlib that is loaded.
    function zlib::version(): string => zlibVersion();
}

psi::module!();
