//! Checksums: one line each.

psi::psi! {
    lib "z";
    #include <zlib.h>

    /// The CRC-32 of a string. To go on from earlier data, pass its CRC.
    pure function zlib::crc32(string $data, int $crc = 0): int => crc32_z($crc, $data, strlen($data));

    /// The Adler-32 of a string. To go on from earlier data, pass its checksum.
    pure function zlib::adler32(string $data, int $adler = 1): int => adler32_z($adler, $data, strlen($data));

    /// The CRC-32 of two strings joined, from the CRC of each and the length of the second.
    function zlib::crc32_combine(int $first, int $second, int $length): int {
        // zlib would loop forever.
        pre_assert $length >= 0;
        return crc32_combine($first, $second, $length);
    }
}
