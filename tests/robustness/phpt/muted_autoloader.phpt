--TEST--
A `free` that the collector runs loads no class for a callable
--FILE--
<?php
require __DIR__ . '/../scripts/tools.php';

spl_autoload_register(fn (string $class) => print "loading $class\n");
$cycle = new stdClass;
[$cycle->self, $cycle->hooks] = [$cycle, new edge\Hooks('Missing::run')];
unset($cycle);
show(fn () => gc_collect_cycles() > 0);
?>
--EXPECTF--
hooks freed
true
