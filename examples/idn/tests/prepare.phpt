--TEST--
Stringprep profiles normalize text, or refuse it
--FILE--
<?php
require __DIR__ . '/show.inc';

show(fn () => idn\prepare('Straße'));
show(fn () => idn\prepare("I\u{AD}X", 'SASLprep'));
show(fn () => idn\prepare("\u{2168}", 'SASLprep'));
show(fn () => idn\prepare("\x07", 'SASLprep'));
show(fn () => idn\prepare('text', 'no such profile'));
show(fn () => idn\prepare("caf\xe9"));
--EXPECTF--
"strasse"
"IX"
"IX"
idn\Error 2: %s
idn\Error 103: %s
idn\Error 104: %s
