//! Ed25519 signatures, and X25519 key agreement.

psi::psi! {
    lib pkg "libsodium";
    #include <sodium.h>

    const int sodium::SEED_BYTES = crypto_sign_SEEDBYTES;

    /// Derives a pair of signing keys from a random seed.
    function sodium::signing_keys(string $seed, string &$public, string &$secret): void {
        pre_assert strlen($seed) == crypto_sign_SEEDBYTES;
        let public = buffer(crypto_sign_PUBLICKEYBYTES);
        let secret = buffer(crypto_sign_SECRETKEYBYTES);
        return crypto_sign_seed_keypair(public, secret, $seed) as void(crypto_sign_seed_keypair);
        set $public = to_string(public, crypto_sign_PUBLICKEYBYTES);
        set $secret = to_string(secret, crypto_sign_SECRETKEYBYTES);
    }

    /// A message's signature, of 64 bytes.
    function sodium::sign(string $message, string $secret): string {
        pre_assert strlen($secret) == crypto_sign_SECRETKEYBYTES;
        let signature = buffer(crypto_sign_BYTES);
        return crypto_sign_detached(signature, NULL, $message, strlen($message), $secret)
            as to_string(signature, crypto_sign_BYTES);
    }

    /// Whether the owner of a public key signed this message.
    function sodium::verify(string $signature, string $message, string $public): bool {
        pre_assert strlen($signature) == crypto_sign_BYTES;
        pre_assert strlen($public) == crypto_sign_PUBLICKEYBYTES;
        return crypto_sign_verify_detached($signature, $message, strlen($message), $public)
            as to_bool(crypto_sign_verify_detached == 0);
    }

    /// The X25519 public key for a secret of 32 random bytes.
    function sodium::x25519_public(string $secret): string {
        pre_assert strlen($secret) == crypto_scalarmult_SCALARBYTES;
        let public = buffer(crypto_scalarmult_BYTES);
        return crypto_scalarmult_base(public, $secret) as to_string(public, crypto_scalarmult_BYTES);
        post_assert crypto_scalarmult_base == 0;
    }

    /// What our secret and their public key agree on. Hash it with both public keys before using it as a key.
    function sodium::x25519(string $secret, string $public): string {
        pre_assert strlen($secret) == crypto_scalarmult_SCALARBYTES;
        pre_assert strlen($public) == crypto_scalarmult_BYTES;
        let shared = buffer(crypto_scalarmult_BYTES);
        return crypto_scalarmult(shared, $secret, $public) as to_string(shared, crypto_scalarmult_BYTES);
        throw sodium::Error("the public key is weak") if crypto_scalarmult != 0;
    }
}
