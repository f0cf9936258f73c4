--TEST--
A key, nonce or signature of the wrong length never reaches C
--FILE--
<?php
$bytes = fn (int $length) => str_repeat('k', $length);
$calls = [
    'blake2b key' => fn (string $it) => sodium\blake2b('', $it),
    'blake2b length' => fn (string $it) => sodium\blake2b('', length: strlen($it)),
    'siphash key' => fn (string $it) => sodium\siphash('', $it),
    'equals' => fn (string $it) => sodium\equals($it, $bytes(5)),
    'encrypt nonce' => fn (string $it) => sodium\encrypt('', $it, $bytes(32)),
    'encrypt key' => fn (string $it) => sodium\encrypt('', $bytes(24), $it),
    'decrypt nonce' => fn (string $it) => sodium\decrypt('', $it, $bytes(32)),
    'decrypt key' => fn (string $it) => sodium\decrypt('', $bytes(24), $it),
    'signing_keys seed' => fn (string $it) => sodium\signing_keys($it, $public, $secret),
    'sign secret' => fn (string $it) => sodium\sign('', $it),
    'verify signature' => fn (string $it) => sodium\verify($it, '', $bytes(32)),
    'verify public' => fn (string $it) => sodium\verify($bytes(64), '', $it),
    'x25519_public secret' => fn (string $it) => sodium\x25519_public($it),
    'x25519 secret' => fn (string $it) => sodium\x25519($it, $bytes(32)),
    'x25519 public' => fn (string $it) => sodium\x25519($bytes(32), $it),
];

foreach ($calls as $name => $call) {
    $accepted = array_filter(range(0, 100), function (int $length) use ($call, $bytes) {
        try {
            $call($bytes($length));
        } catch (ValueError) {
            return false;
        } catch (sodium\Error) {
        }
        return true;
    });
    echo $name, ': ', implode(' to ', array_unique([min($accepted), max($accepted)])), "\n";
}
--EXPECT--
blake2b key: 0 to 64
blake2b length: 16 to 64
siphash key: 16
equals: 5
encrypt nonce: 24
encrypt key: 32
decrypt nonce: 24
decrypt key: 32
signing_keys seed: 32
sign secret: 64
verify signature: 64
verify public: 32
x25519_public secret: 32
x25519 secret: 32
x25519 public: 32
