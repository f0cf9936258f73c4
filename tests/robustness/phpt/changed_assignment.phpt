--TEST--
An assignment to a property gives what was assigned, whatever its hook does to the variable
--FILE--
<?php
require __DIR__ . '/../scripts/tools.php';

function assign(edge\Hooks $hooks, mixed &$value): mixed
{
    return $hooks->any = $value;
}

$hooks = new edge\Hooks(function () { $GLOBALS['value'] = 'changed'; });
foreach ([fn () => 1, fn () => fresh('text'), fn () => [fresh('list')]] as $make) {
    $value = $make();
    echo json_encode(assign($hooks, $value)), "\n";
}

$value = new OnDestruct(fn () => print "destroyed\n");
$hooks->any = $value;
$value = new OnDestruct(fn () => print "destroyed\n");
$result = $hooks->any = $value;
echo $result::class, "\n";
unset($result, $hooks);
?>
--EXPECTF--
1
"text"
["list"]
destroyed
OnDestruct
destroyed
hooks freed
