//! Compression in memory. zlib writes straight into the string that PHP gets.

psi::psi! {
    lib "z";
    #include <zlib.h>

    /// Compresses a string to the zlib format, at a level from 0 to 9.
    function zlib::compress(string $data, int $level = Z_DEFAULT_COMPRESSION): string {
        pre_assert $level >= Z_DEFAULT_COMPRESSION && $level <= Z_BEST_COMPRESSION;
        temp room = compressBound(strlen($data));
        let out = buffer(room);
        let size = &room;
        return compress2(out, size, $data, strlen($data), $level) as to_string(out, *size);
        throw zlib::Error(zError(compress2), compress2) if compress2 != Z_OK;
    }

    /// Restores a string of at most `$limit` bytes. A longer one throws, with the code `Z_BUF_ERROR`.
    function zlib::uncompress(string $data, int $limit): string {
        pre_assert $limit > 0;
        let out = buffer($limit);
        let size = &intval($limit);
        return uncompress(out, size, $data, strlen($data)) as to_string(out, *size);
        throw zlib::Error(zError(uncompress), uncompress) if uncompress != Z_OK;
    }
}
