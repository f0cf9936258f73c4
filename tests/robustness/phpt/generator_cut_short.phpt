--TEST--
A generator that ends between assigning a slot and telling C leaves C the old value
--FILE--
<?php
require __DIR__ . '/../scripts/tools.php';

$node = new edge\Node;
$node->setLabel(fresh('first'));
foreach ($node->labelLater('other') as $ignored) break;
$reused = [fresh('wrong'), fresh('wrong'), fresh('wrong')];
show($node->label(...));

// One that has assigned nothing spares nothing.
$node->setPeer(new edge\Node(1));
foreach ($node->calling('time') as $ignored) {
    $node->setPeer(null);
    break;
}
echo "done\n";
?>
--EXPECTF--
"first"
free 1
done
