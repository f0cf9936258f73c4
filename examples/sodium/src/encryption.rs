//! Authenticated encryption under a shared key, with XChaCha20-Poly1305.

psi::psi! {
    lib pkg "libsodium";
    #include <sodium.h>

    #define KEY_BYTES crypto_aead_xchacha20poly1305_ietf_KEYBYTES
    #define NONCE_BYTES crypto_aead_xchacha20poly1305_ietf_NPUBBYTES
    #define TAG_BYTES crypto_aead_xchacha20poly1305_ietf_ABYTES

    const int sodium::KEY_BYTES = KEY_BYTES;
    const int sodium::NONCE_BYTES = NONCE_BYTES;

    /// Encrypts a message. `$context` is authenticated but not included. Take a new random nonce for each message.
    function sodium::encrypt(string $message, string $nonce, string $key, string $context = ""): string {
        pre_assert strlen($nonce) == NONCE_BYTES;
        pre_assert strlen($key) == KEY_BYTES;
        let out = buffer(strlen($message) + TAG_BYTES);
        let size = &NULL;
        return crypto_aead_xchacha20poly1305_ietf_encrypt(
            out, size, $message, strlen($message), $context, strlen($context), NULL, $nonce, $key
        ) as to_string(out, *size);
    }

    /// The message, if the ciphertext, the nonce, the key and the context are all as they were.
    function sodium::decrypt(string $ciphertext, string $nonce, string $key, string $context = ""): string {
        pre_assert strlen($nonce) == NONCE_BYTES;
        pre_assert strlen($key) == KEY_BYTES;
        let out = buffer(strlen($ciphertext));
        let size = &NULL;
        return crypto_aead_xchacha20poly1305_ietf_decrypt(
            out, size, NULL, $ciphertext, strlen($ciphertext), $context, strlen($context), $nonce, $key
        ) as to_string(out, *size);
        throw sodium::Error("the message is not authentic") if crypto_aead_xchacha20poly1305_ietf_decrypt != 0;
    }
}
