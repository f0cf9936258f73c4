--TEST--
Two extensions nest their callbacks, tell their handles apart, and pass on each other's faults
--FILE--
<?php
require __DIR__ . '/../../scripts/tools.php';

show(fn () => any\sum(fn ($outer) => neighbour\sum(fn ($inner) => any\sum(fn () => $outer + $inner))));
show(fn () => neighbour\name(work\Pool::make('foreign')));

$pool = listening(fn ($event) => $event === 'closing' ? 0 : throw new Exception($event));
show(fn () => neighbour\broadcast('thrown under the neighbour'));
show(fn () => any\add(1, 2));

any\sum(fn () => neighbour\sum(fn () => any\sum(fn () => eval('class Text {}'))));
echo "Survived\n";
?>
--EXPECTF--
"8"
TypeError: neighbour\name(): Argument #1 ($pool) must be a handle of this extension, work\Pool given
Exception: thrown under the neighbour
3

Fatal error: Cannot %Sdeclare class Text%s on line 1
