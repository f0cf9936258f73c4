--TEST--
pathval refuses NUL bytes and obeys open_basedir
--FILE--
<?php
require __DIR__ . '/../checks.inc';

gives(['/etc/passwd', null], fn () => [text\path('/etc/passwd'), text\path(null)]);
throws(ValueError::class, 'Argument #1 ($path) must not contain any null bytes', fn () => text\path("a\0b"));
throws(ValueError::class, 'null bytes', fn () => text\path_with_length("a\0b"));

ini_set('open_basedir', __DIR__);
gives(__FILE__, fn () => text\path(__FILE__));
throws(ValueError::class, 'Argument #1 ($path)%sopen_basedir', fn () => text\path('/etc/passwd'));
throws(ValueError::class, 'open_basedir', fn () => text\path(__DIR__ . '/../checks.inc'));
throws(ValueError::class, 'open_basedir', fn () => rust\file_size('/etc/passwd'));
gives('/etc/passwd', fn () => text\same('/etc/passwd'));
?>
done
--EXPECT--
done
