--TEST--
A generator that uses a view keeps what the view's slots retire
--FILE--
<?php
require __DIR__ . '/../scripts/tools.php';

$part = (new edge\Node(1))->part();
$part->rename(fresh('first'));
foreach ($part->twice() as $text) {
    echo $text, "\n";
    $part->rename(fresh('other'));
    $reused = [fresh('wrong'), fresh('wrong'), fresh('wrong')];
}
unset($part);
echo "done\n";
?>
--EXPECTF--
first
first
free 1
done
