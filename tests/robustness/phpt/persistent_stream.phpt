--TEST--
A persistent stream whose resource is closed in the middle of a write stays PHP's
--FILE--
<?php
require __DIR__ . '/../scripts/tools.php';

unlink($path = tempnam(sys_get_temp_dir(), 'psi'));
$server = stream_socket_server("unix://$path");
$stream = pfsockopen("unix://$path", -1);
fclose(stream_socket_accept($server));

set_error_handler(fn () => pclose($stream));
show(fn () => shown\copy(fopen('data:,text', 'r'), $stream));
restore_error_handler();

// PHP looks at the old one before it connects again.
var_dump(is_resource($stream), is_resource(pfsockopen("unix://$path", -1)));
unlink($path);
?>
--EXPECTF--
RuntimeException: %s could not be written
bool(false)
bool(true)
