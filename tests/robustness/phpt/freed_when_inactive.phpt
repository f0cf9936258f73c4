--TEST--
A handle that is made after the last destructors runs no script as it is freed
--FILE--
<?php
require __DIR__ . '/../scripts/tools.php';

ob_start(function (string $output) {
    // PHP frees the later object first, and so the handle loses its last reference.
    $hooks = new edge\Hooks(fn () => edge\say('a script runs'));
    $GLOBALS['holder'] = new ArrayObject([$hooks]);
    return $output;
});
echo "done\n";
?>
--EXPECTF--
done
hooks freed
