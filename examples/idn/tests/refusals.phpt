--TEST--
Flags choose what is refused, and bad text throws
--FILE--
<?php
require __DIR__ . '/show.inc';

show(fn () => idn\to_ascii('a_b.example'));
show(fn () => idn\to_ascii('a_b.example', idn\USE_STD3_ASCII_RULES));
show(fn () => idn\to_ascii('😀.example'));
show(fn () => idn\to_ascii('😀.example', flags: idn\ALLOW_UNASSIGNED));
show(fn () => idn\to_ascii(str_repeat('a', 64)));
show(fn () => idn\to_ascii("caf\xe9"));
show(fn () => idn\to_unicode("caf\xe9"));
show(fn () => idn\to_ascii("good.example\0.evil.example"));
show(fn () => idn\to_ascii('example', 1 << 40));
--EXPECTF--
"a_b.example"
idn\Error 3: %s
idn\Error 1: %s
"xn--e28h.example"
idn\Error 5: %s
idn\Error 9: %s
idn\Error 9: %s
ValueError
ValueError
