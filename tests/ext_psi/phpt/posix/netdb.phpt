--TEST--
Numeric addresses come back as a linked list that ends in null
--FILE--
<?php
require __DIR__ . '/../checks.inc';
$resolve = function (?string $host, ?string $port, ?array $wishes) {
    $all = [net\resolve($host, $port, $wishes, $entry)];
    for (; $entry; $entry = $entry['ai_next']) {
        net\describe($entry['ai_addr'], $host, $port);
        $all[$entry['ai_socktype'] + 100] = "$host:$port$entry[ai_canonname]";
    }
    return [...$all, $entry];
};
gives([0, '127.0.0.1:80', null], fn () => $resolve('127.0.0.1', '80', ['ai_socktype' => psi\SOCK_STREAM]));
gives([0, '127.0.0.1:0', '127.0.0.1:0'], fn () => array_slice($resolve('127.0.0.1', null, null), 0, 3));
gives([psi\EAI_NONAME, []], fn () => $resolve(null, null, null));
gives(['h_aliases' => [], 'h_addr_list' => ["\x7f\0\0\1"]], fn () => net\entry('127.0.0.1'));
echo "done";
--EXPECT--
done
