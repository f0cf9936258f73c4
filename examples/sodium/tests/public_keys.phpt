--TEST--
Ed25519 and X25519 match their published vectors
--FILE--
<?php
require __DIR__ . '/show.inc';

// RFC 8032, section 7.1, test 2.
sodium\signing_keys(hex2bin('4ccd089b28ff96da9db6c346ec114e0f5b8a319f35aba624da8cf6ed4fb8a6fb'), $public, $secret);
$signature = sodium\sign("\x72", $secret);
echo bin2hex($public), "\n", bin2hex($signature), "\n";
show(fn () => [sodium\verify($signature, "\x72", $public), sodium\verify($signature, "\x73", $public)]);

// RFC 7748, section 6.1.
$alice = hex2bin('77076d0a7318a57d3c16c17251b26645df4c2f87ebc0992ab177fba51db92c2a');
$bob = hex2bin('5dab087e624a8a4b79e17f8b83800ee66f3bb1292618b6fd1c2f8b27ff88e0eb');
echo bin2hex(sodium\x25519_public($alice)), "\n";
echo bin2hex(sodium\x25519($alice, sodium\x25519_public($bob))), "\n";
echo bin2hex(sodium\x25519($bob, sodium\x25519_public($alice))), "\n";
show(fn () => sodium\x25519($alice, str_repeat("\0", 32)));
--EXPECT--
3d4017c3e843895a92b70aa74d1b7ebc9c982ccf2ec4968cc0cd55f12af4660c
92a009a9f0d4cab8720e820b5f642540a2b27b5416503f8fb3762223ebdb69da085ac1e43e15996e458f3613d0f11d8c387b2eaeb4302aeeb00d291612bb0c00
[true,false]
8520f0098930a754748b7ddcb43ef75a0dbf3a0d26381af4eba4a98eaa9b4e6a
4a5d9d5ba4ce2de1728e3bf480350f25e07e21c947d19e3376f09b3c1e161742
4a5d9d5ba4ce2de1728e3bf480350f25e07e21c947d19e3376f09b3c1e161742
sodium\Error 0: the public key is weak
