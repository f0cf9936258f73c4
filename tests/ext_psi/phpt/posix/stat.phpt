--TEST--
stat fills a nested struct, without another system's fields
--FILE--
<?php
require __DIR__ . '/../checks.inc';
$expected = ['st_size' => filesize(__FILE__), 'modified' => ['tv_sec' => filemtime(__FILE__)]];
gives([0, $expected], fn () => [file\status(__FILE__, $status), $status]);
gives([-1, psi\ENOENT], fn () => [file\status(__DIR__ . '/missing'), last\error()]);
echo "done";
--EXPECT--
done
