--TEST--
XChaCha20-Poly1305 matches its published vector, and refuses forgeries
--FILE--
<?php
require __DIR__ . '/show.inc';

// draft-irtf-cfrg-xchacha-03, appendix A.3.1.
$message = "Ladies and Gentlemen of the class of '99: "
    . 'If I could offer you only one tip for the future, sunscreen would be it.';
[$nonce, $key] = [pack('C*', ...range(0x40, 0x57)), pack('C*', ...range(0x80, 0x9f))];
$context = hex2bin('50515253c0c1c2c3c4c5c6c7');

$ciphertext = sodium\encrypt($message, $nonce, $key, $context);
echo chunk_split(bin2hex($ciphertext), 76, "\n");
show(fn () => sodium\decrypt($ciphertext, $nonce, $key, $context) === $message);
show(fn () => sodium\decrypt($ciphertext, $nonce, $key));
show(fn () => sodium\decrypt(strrev($ciphertext), $nonce, $key, $context));
show(fn () => sodium\decrypt('', $nonce, $key, $context));

[$nonce, $key] = [sodium\random_bytes(sodium\NONCE_BYTES), sodium\random_bytes(sodium\KEY_BYTES)];
show(fn () => sodium\decrypt(sodium\encrypt('', $nonce, $key), $nonce, $key));
show(fn () => [sodium\equals($key, $key), sodium\equals($key, sodium\random_bytes(sodium\KEY_BYTES))]);
--EXPECT--
bd6d179d3e83d43b9576579493c0e939572a1700252bfaccbed2902c21396cbb731c7f1b0b4a
a6440bf3a82f4eda7e39ae64c6708c54c216cb96b72e1213b4522f8c9ba40db5d945b11b69b9
82c1bb9e3f3fac2bc369488f76b2383565d3fff921f9664c97637da9768812f615c68b13b52e
c0875924c1c7987947deafd8780acf49
true
sodium\Error 0: the message is not authentic
sodium\Error 0: the message is not authentic
sodium\Error 0: the message is not authentic
""
[true,false]
