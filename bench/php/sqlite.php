<?php
// Inserts rows into a database in memory and reads them back. Each figure is the fastest of several rounds.
require __DIR__ . '/report.php';
require __DIR__ . '/clients.php';

const ROWS = 100_000;
const ROUNDS = 7;

$clients = ['psi' => PsiClient::class];
$clients += extension_loaded('sqlite3') ? ['SQLite3' => BuiltInClient::class] : [];
$clients += extension_loaded('ffi') ? ['FFI' => FfiClient::class] : [];
$rows = array_map(fn (int $id): array => [$id, "item number $id", $id / 4.0], range(1, ROWS));
// The collector would walk these arrays at moments that have nothing to do with the client.
gc_disable();

$best = [];
for ($round = 0; $round < ROUNDS; $round++) {
    foreach ($clients as $side => $class) {
        [$client, $read] = [new $class(), null];
        $start = hrtime(true);
        $client->insert($rows);
        $middle = hrtime(true);
        $read = $client->read();
        $end = hrtime(true);
        $read === $rows or fail("$side read other rows than it inserted");
        $best['insert'][$side] = min($best['insert'][$side] ?? INF, ($middle - $start) / 1e6);
        $best['read'][$side] = min($best['read'][$side] ?? INF, ($end - $middle) / 1e6);
    }
}

echo flavour(), ', SQLite ', sqlite\version(), "\n";
row('ms per ' . number_format(ROWS) . ' rows', 'psi', 'SQLite3', 'FFI');
foreach ($best as $label => $times) {
    row($label, $times['psi'], $times['SQLite3'] ?? null, $times['FFI'] ?? null);
}
if (extension_loaded('sqlite3')) {
    echo 'The SQLite3 class has SQLite ', SQLite3::version()['versionString'], ", and opens it with a mutex.\n";
}
