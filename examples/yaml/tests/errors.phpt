--TEST--
Mistakes name their line and column, and hostile text is refused
--FILE--
<?php
require __DIR__ . '/show.inc';

try {
    yaml\load("a: 1\nb: [2, 3\nc: 4");
} catch (yaml\Error $error) {
    echo $error->inputLine, ':', $error->inputColumn, "\n";
}
show(fn () => yaml\load("a: 1\n  b: 2"));
show(fn () => yaml\load("caf\xe9 au lait"));
show(fn () => yaml\load("one\n---\ntwo"));
show(fn () => yaml\load('{[1]: 2}'));
show(fn () => yaml\load('[*missing]'));

show(fn () => yaml\load(str_repeat('[', 1_000_000)));
show(fn () => yaml\load(str_repeat('- ', 1_000_000)));
show(fn () => iterator_count(yaml\events(str_repeat('{', 1_000_000))));
show(fn () => count(yaml\load(str_repeat('[', 256) . str_repeat(']', 256))));

show(fn () => yaml\load('&loop [1, *loop]'));

$laughs = "a0: &a0 lol\n";
for ($level = 1; $level <= 80; $level++) {
    $laughs .= "a$level: &a$level [" . implode(', ', array_fill(0, 10, '*a' . ($level - 1))) . "]\n";
}
show(fn () => yaml\load($laughs));
show(fn () => yaml\load('[&a [1], *a]', aliasLimit: 0));
--EXPECT--
3:2
yaml\Error 0: mapping values are not allowed in this context at line 2, column 4
yaml\Error 0: invalid trailing UTF-8 octet in byte 4 at line 1, column 1
yaml\Error 0: a second document at line 2, column 1
yaml\Error 0: a key that is no string or int at line 1, column 2
yaml\Error 0: the unknown anchor missing at line 1, column 2
yaml\Error 0: nesting deeper than 256 levels at line 1, column 257
yaml\Error 0: nesting deeper than 256 levels at line 1, column 513
yaml\Error 0: nesting deeper than 256 levels at line 1, column 257
1
yaml\Error 0: the anchor loop within itself at line 1, column 11
yaml\Error 0: aliases that expand beyond the limit at line 8, column 15
yaml\Error 0: aliases that expand beyond the limit at line 1, column 10
