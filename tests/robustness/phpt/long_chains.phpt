--TEST--
Chains of children, views and views of a loan end without recursion
--INI--
memory_limit=512M
--FILE--
<?php
require __DIR__ . '/../scripts/tools.php';

for ([$pool, $left] = [work\Pool::make('first'), 200_000]; $left > 0; $left--) {
    $pool = $left % 2 ? $pool->child('') : $pool->view();
}
$pool = null;
echo tally\live(), " live\n";

work\lend(function (work\Ring $ring) use (&$last) {
    for ([$last, $left] = [$ring, 200_000]; $left > 0; $left--) $last = $last->next();
    show($last->value(...));
});
show($last->value(...));
?>
--EXPECTF--
0 live
7
Error: %s is closed
