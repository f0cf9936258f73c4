--TEST--
A scalar becomes a struct of pointer and length
--FILE--
<?php
require __DIR__ . '/../checks.inc';
$path = sys_get_temp_dir() . '/psi-ndbm-' . getmypid();
$store = store\open($path);
gives([0, ['dptr' => "v\0v"]], fn () => [store\put($store, "k\0k", "v\0v"), store\get($store, ['bytes' => "k\0k"])]);
gives([0, ['dptr' => '1.5']], fn () => [store\put($store, '7', 1.5), store\get($store, ['bytes' => 7])]);
gives(['dptr' => ''], fn () => store\get($store, ['bytes' => 'k']));

sql\connect(':memory:', $connection);
throws(TypeError::class, 'Argument #1 ($store)', fn () => store\put($connection, 'k', 'v'));
throws(TypeError::class, 'Argument #1 ($store)', fn () => store\put(new stdClass(), 'k', 'v'));
sql\disconnect($connection);
store\close($store);
array_map('unlink', glob("$path.*"));
echo "done";
--EXPECT--
done
