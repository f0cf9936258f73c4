--TEST--
iconv moves its pointers, and a temp remembers where one began
--FILE--
<?php
require __DIR__ . '/../checks.inc';
$converter = charset\open('UTF-8', 'ISO-8859-1');
$convert = fn (string $rest) => [charset\convert($converter, $rest, $converted), $converted, $rest];
gives([0, "n\0\xe9", ''], fn () => $convert("n\0é"));
gives([[-1, "d\xe9j\xe0", ' vu'], psi\E2BIG], fn () => [$convert('déjà vu'), last\error()]);
charset\close($converter);
gives([null, psi\EINVAL], fn () => [charset\open('UTF-8', 'no such charset'), last\error()]);
echo "done";
--EXPECT--
done
