//! Zstandard compression: piece by piece, or from one PHP stream to another in constant memory.

psi::psi! {
    lib pkg "libzstd";
    #include <stdint.h>
    #include <zstd.h>
    #include <zstd_errors.h>

    #define CHUNK (32 * 1024)

    /// The data is corrupt or truncated, or zstd refused a setting. The code is zstd's.
    exception zstd::Error;

    include "src/compressor.psi", "src/decompressor.psi";

    private function check(size_t result): int do {
        if (ZSTD_isError(result)) throw zstd::Error(ZSTD_getErrorName(result), ZSTD_getErrorCode(result));
        return result;
    }
}

psi::module!();
