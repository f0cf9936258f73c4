--TEST--
A document becomes PHP's arrays and scalars
--FILE--
<?php
require __DIR__ . '/show.inc';

show(fn () => yaml\load(<<<'YAML'
    name: psi
    ports: [80, 443]
    limits: &limits
      memory: 1.5e3
      enabled: true
    copy: *limits
    nothing:
    empty: {}
    7: seven
    true: a key
    text: |
      two
      lines
    YAML));

$each = fn (string ...$texts) => array_map(yaml\load(...), $texts);
show(fn () => $each('', '~', 'null', 'False', '0', '-12', '+7', '0x1F', '0o17', '9223372036854775807'));
show(fn () => $each('1.0', '-.5', '2.', '1e3', '1E-2', '9223372036854775808'));
show(fn () => $each('"12"', "'true'", '!!str 12', '!!int "12"', 'yes', '0x', '0o8', '1e', '.', '-', '1.2.3', '12 apples'));
show(fn () => $each('"nul\0byte"', '!!int "1\0002"', 'größe'));
var_dump(...$each('.inf', '-.INF', '.nan'));

// An anchor may be given again, and stand for a key.
show(fn () => yaml\load('[&a 1, *a, &a [2], *a, {&k key: 1}, {*k : 2}]'));
--EXPECT--
{"name":"psi","ports":[80,443],"limits":{"memory":1500.0,"enabled":true},"copy":{"memory":1500.0,"enabled":true},"nothing":null,"empty":[],"7":"seven","true":"a key","text":"two\nlines"}
[null,null,null,false,0,-12,7,31,15,9223372036854775807]
[1.0,-0.5,2.0,1000.0,0.01,9.223372036854776e+18]
["12","true","12",12,"yes","0x","0o8","1e",".",[null],"1.2.3","12 apples"]
["nul\u0000byte","1\u0000002","größe"]
float(INF)
float(-INF)
float(NAN)
[1,1,[2],[2],{"key":1},{"key":2}]
