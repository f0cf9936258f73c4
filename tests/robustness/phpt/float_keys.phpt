--TEST--
A float of any size is the same key as in PHP
--FILE--
<?php
require __DIR__ . '/../scripts/tools.php';

foreach ([1.5, 1e19, -1e19, 2 ** 63, 2 ** 64 + 4096, INF, NAN] as $key) {
    $array = [];
    @$array[$key] = 'found';
    echo edge\at($array, $key), "\n";
}
?>
--EXPECTF--
found
found
found
found
found
found
found
