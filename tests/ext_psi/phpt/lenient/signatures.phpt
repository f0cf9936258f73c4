--TEST--
A declared type gives way to the conversion
--FILE--
<?php
require __DIR__ . '/../checks.inc';
gives([7, 7], fn () => [lenient\declared_otherwise($set), $set]);
gives('mixed', fn () => (string) (new ReflectionFunction('lenient\declared_otherwise'))->getReturnType());
gives('int', fn () => (string) (new ReflectionFunction('lenient\byte'))->getReturnType());
echo "done";
--EXPECT--
done
