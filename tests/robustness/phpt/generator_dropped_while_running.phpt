--TEST--
A generator outlives the step in which its loop lets go of it
--FILE--
<?php
require __DIR__ . '/../scripts/tools.php';

[$all, $calls] = [new AppendIterator, 0];
$all->append((new edge\Node(1))->calling(function () use ($all, &$calls) {
    if (++$calls === 2) {
        $all->getArrayIterator()->offsetUnset(0);
        $all->rewind();
        echo "dropped\n";
    }
}));
$all->next();
show($all->valid(...));
?>
--EXPECTF--
dropped
free 1
false
