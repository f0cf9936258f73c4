//! Hashes, encryption and signatures, from libsodium.
//!
//! libsodium takes keys and nonces as bare pointers, and reads as many bytes as it needs. Each has a `pre_assert`, so a
//! string of another length is a `ValueError`.

mod encryption;
mod hashes;
mod public_keys;

psi::psi! {
    lib pkg "libsodium";
    #include <sodium.h>

    startup sodium_init();

    /// A message was forged or damaged, or a key is unusable.
    exception sodium::Error;

    /// Unpredictable bytes, for keys, seeds and nonces.
    function sodium::random_bytes(int $length): string {
        let bytes = buffer($length);
        return randombytes_buf(bytes, $length) as to_string(bytes, $length);
    }

    /// Compares two secrets of one length, in a time that does not depend on their contents.
    function sodium::equals(string $first, string $second): bool {
        pre_assert strlen($first) == strlen($second);
        return sodium_memcmp($first, $second, strlen($first)) as to_bool(sodium_memcmp == 0);
    }
}

psi::module!();
