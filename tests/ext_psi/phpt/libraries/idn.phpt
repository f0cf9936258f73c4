--TEST--
libidn's result is freed, and is empty when there is none
--FILE--
<?php
require __DIR__ . '/../checks.inc';
gives([0, 'xn--mnchen-3ya.example'], fn () => [domain\encode('münchen.example', $encoded), $encoded]);
gives([psi\IDNA_CONTAINS_NON_LDH, ''], fn () => [domain\encode('a_b.example', $encoded), $encoded]);
gives([0, 'a_b.example'], fn () => [domain\encode('a_b.example', $encoded, 0), $encoded]);
echo "done";
--EXPECT--
done
