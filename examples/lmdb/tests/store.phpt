--TEST--
A persistent environment, transactions, and foreach over a cursor
--FILE--
<?php
use lmdb\{Cursor, Environment, Transaction};

function failure(Closure $call): void
{
    try {
        $call();
    } catch (Throwable $error) {
        echo $error::class, ': ', $error->getMessage(), "\n";
    }
}

mkdir($folder = sys_get_temp_dir() . '/' . uniqid('psi-lmdb-', true));
failure(fn () => Environment::open("$folder/missing"));
echo json_encode(Environment::open($folder) === Environment::open($folder)), "\n";

$txn = Transaction::begin(Environment::open($folder), 0);
$fruit = $txn->dbiOpen('fruit', lmdb\MDB_CREATE);
foreach (['pear' => 'green', "apple\0" => '', 'plum' => 'blue'] as $key => $value) {
    $txn->put($fruit, $key, $value, 0);
}
failure(fn () => $txn->put($fruit, 'pear', 'red', lmdb\MDB_NOOVERWRITE));
$txn->commit();
failure(fn () => $txn->get($fruit, 'pear'));

// A transaction that is dropped is aborted, and a reader sees nothing that comes after its start.
Transaction::begin(Environment::open($folder), 0)->del($fruit, 'pear', null);
$reader = Transaction::begin(Environment::open($folder), lmdb\MDB_RDONLY);
$writer = Transaction::begin(Environment::open($folder), 0);
$writer->put($fruit, 'quince', 'yellow', 0);
$writer->commit();
echo json_encode([$reader->get($fruit, 'pear'), $reader->get($fruit, 'quince'), $reader->stat($fruit)['ms_entries']]), "\n";

$cursor = Cursor::open($reader, $fruit);
foreach ($cursor as $key => $value) {
    echo json_encode([$key, $value]), "\n";
}
echo json_encode($cursor->get(lmdb\MDB_SET_RANGE, 'pl')), "\n";
failure(fn () => $reader->abort());
array_map(unlink(...), glob("$folder/*"));
rmdir($folder);
--EXPECTF--
lmdb\Error: No such file or directory
true
lmdb\Error: MDB_KEYEXIST: Key/data pair already exists
Error: lmdb\Transaction::get(): $this is closed
["green",null,3]
["apple\u0000",""]
["pear","green"]
["plum","blue"]
["plum","blue"]
Error: lmdb\Transaction::abort(): $this %s
