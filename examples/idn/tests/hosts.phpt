--TEST--
Host names convert to ASCII and back
--FILE--
<?php
require __DIR__ . '/show.inc';

foreach (['münchen.example', 'MÜNCHEN.example', 'пример.example', '例え.example', 'plain.example', ''] as $host) {
    show(fn () => [$ascii = idn\to_ascii($host), idn\to_unicode($ascii)]);
}
--EXPECT--
["xn--mnchen-3ya.example","münchen.example"]
["xn--mnchen-3ya.example","münchen.example"]
["xn--e1afmkfd.example","пример.example"]
["xn--r8jz45g.example","例え.example"]
["plain.example","plain.example"]
["",""]
