--TEST--
A generator without cleanups, which a fatal error leaves running, cannot go on and frees its handles
--INI--
memory_limit=8M
--FILE--
<?php
$swelling = generator\swelling(64 << 20);
register_shutdown_function(function () use ($swelling) {
    echo attempt(fn () => $swelling->next()), "\n";
});
require __DIR__ . '/../checks.inc';

$swelling->current();
ledger\print_events();
$swelling->next();
--EXPECTF--
Fatal error: Allowed memory size %a
Error
C: free 6
C: shutdown
