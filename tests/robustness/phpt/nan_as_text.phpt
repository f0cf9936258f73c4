--TEST--
NAN becomes text without an error handler, where none may run
--FILE--
<?php
require __DIR__ . '/../scripts/tools.php';

set_error_handler(fn () => print "warned\n");
show(fn () => [edge\text(NAN), edge\text(-INF), edge\text(0.5)]);
show(fn () => [(new edge\Node)->append(NAN, '!'), (new edge\Node)->append(0.5, '!')]);
?>
--EXPECTF--
["NAN","-INF","0.5"]
[{"key":"NAN!"},{"key":"0.5!"}]
