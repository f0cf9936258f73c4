--TEST--
The collector sees what an ArrayObject has stored in a handle or a generator
--FILE--
<?php
require __DIR__ . '/../scripts/tools.php';

foreach ([fn () => new edge\Node(1), fn () => (new edge\Node(2))->calling('time')] as $make) {
    // PHP 8.5 deprecates this.
    $array = @new ArrayObject($object = $make());
    $array['self'] = $object;
    unset($array, $object);
    gc_collect_cycles();
    echo "collected\n";
}
?>
--EXPECTF--
free 1
collected
free 2
collected
