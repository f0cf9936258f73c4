--TEST--
Numeric addresses are parsed and printed
--FILE--
<?php
require __DIR__ . '/show.inc';

$numeric = ['ai_flags' => posix\AI_NUMERICHOST | posix\AI_NUMERICSERV];

foreach (['127.1' => posix\AF_INET, '0:0:0:0:0:0:0:1' => posix\AF_INET6] as $host => $family) {
    $found = posix\getaddrinfo($host, '8080', $numeric + ['ai_socktype' => posix\SOCK_STREAM]);
    $text = posix\getnameinfo($found['ai_addr'], $port);
    show(fn () => [$text, $port, $found['ai_family'] === $family, $found['ai_next']]);
}

for ($found = posix\getaddrinfo('127.0.0.1', null, $numeric); $found; $found = $found['ai_next']) {
    $types[] = $found['ai_socktype'];
}
show(fn () => array_diff([posix\SOCK_STREAM, posix\SOCK_DGRAM], $types));

try {
    posix\getaddrinfo('not an address', null, $numeric);
} catch (posix\AddressError $error) {
    show(fn () => $error->getCode() === posix\EAI_NONAME);
}
show(fn () => posix\getaddrinfo('127.0.0.1', null, $numeric + ['ai_next' => 1]));
show(fn () => posix\getnameinfo('short'));
show(fn () => posix\getnameinfo(str_repeat("\xff", 16)));
--EXPECTF--
["127.0.0.1","8080",true,null]
["::1","8080",true,null]
[]
true
ValueError
ValueError
posix\AddressError %s
