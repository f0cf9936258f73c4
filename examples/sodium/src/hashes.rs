//! Hashes, as raw bytes.

psi::psi! {
    lib pkg "libsodium";
    #include <sodium.h>

    /// BLAKE2b, of 16 to 64 bytes. With a key of up to 64 bytes, it authenticates the message.
    function sodium::blake2b(string $message, string $key = "", int $length = crypto_generichash_BYTES): string {
        pre_assert strlen($key) <= crypto_generichash_KEYBYTES_MAX;
        pre_assert $length >= crypto_generichash_BYTES_MIN && $length <= crypto_generichash_BYTES_MAX;
        let hash = buffer(crypto_generichash_BYTES_MAX);
        return crypto_generichash(hash, $length, $message, strlen($message), $key, strlen($key))
            as to_string(hash, $length);
        post_assert crypto_generichash == 0;
    }

    /// SipHash-2-4, of 8 bytes, under a key of 16: for hash tables whose keys an attacker picks.
    function sodium::siphash(string $message, string $key): string {
        pre_assert strlen($key) == crypto_shorthash_KEYBYTES;
        let hash = buffer(crypto_shorthash_BYTES);
        return crypto_shorthash(hash, $message, strlen($message), $key) as to_string(hash, crypto_shorthash_BYTES);
    }
}
