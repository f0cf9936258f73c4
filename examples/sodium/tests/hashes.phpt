--TEST--
Hashes match their published vectors
--FILE--
<?php
require __DIR__ . '/show.inc';

$counting = fn (int $length) => pack('C*', ...range(0, $length - 1));

// RFC 7693, appendix A.
echo bin2hex(sodium\blake2b('abc', length: 64)), "\n";
// The first keyed vector of the BLAKE2 reference code, by Samuel Neves.
echo bin2hex(sodium\blake2b('', $counting(64), 64)), "\n";
// Aumasson and Bernstein, "SipHash: a fast short-input PRF", appendix A, which writes it as a little-endian number.
echo bin2hex(strrev(sodium\siphash($counting(15), $counting(16)))), "\n";

show(fn () => strlen(sodium\blake2b('')));
--EXPECT--
ba80a53f981c4d0d6a2797b69f12f6e94c212f14685ac4b74b12bb6fdbffa2d17d87c5392aab792dc252d5de4533cc9518d38aa8dbf1925ab92386edd4009923
10ebb67700b1868efb4417987acf4690ae9d972fb7a590c2f02871799aaa4786b5e996e8f0f4eb981fc214b005f42d2ff4233499391653df7aefcbc13fc51568
a129ca6149be45e5
32
