<?php
// Rows into and out of a database in memory.
foreach (['Client', 'PsiClient', 'Sqlite3Client', 'PdoClient', 'FfiClient'] as $class) {
    require_once __DIR__ . "/$class.php";
}

function sqlite_insert_job(int $rows): Job
{
    $items = sqlite_items($rows);
    $side = fn (string $class): Closure => function (Meter $meter) use ($class, $items): float {
        $client = new $class();
        $meter->start();
        $client->insert($items);
        $meter->stop();
        return $client->total();
    };
    return sqlite_job('insert', $items, $side);
}

function sqlite_read_job(int $rows): Job
{
    $items = sqlite_items($rows);
    return sqlite_job('read', $items, function (string $class) use ($items): Closure {
        $client = new $class();
        $client->insert($items);
        return function (Meter $meter) use ($client): float {
            $meter->start();
            $total = $client->total();
            $meter->stop();
            return $total;
        };
    });
}

/** @return list<array{int, string, float}> */
function sqlite_items(int $rows): array
{
    return array_map(fn (int $id): array => [$id, "item number $id", $id / 4.0], range(1, $rows));
}

/**
 * @param list<array{int, string, float}> $items
 * @param Closure(class-string<Client>): (Closure(Meter): float) $side
 */
function sqlite_job(string $action, array $items, Closure $side): Job
{
    $total = array_sum(array_map(fn (array $item): float => $item[0] + strlen($item[1]) + $item[2], $items));
    return new Job(
        sides: [
            'psi' => $side(PsiClient::class),
            'own' => extension_loaded('sqlite3') ? $side(Sqlite3Client::class) : null,
            'PDO' => extension_loaded('pdo_sqlite') ? $side(PdoClient::class) : null,
            'FFI' => extension_loaded('ffi') ? $side(FfiClient::class) : null,
        ],
        expected: $total,
        floors: ['floor' => ['sqlite', $action, count($items)]],
        checksum: sprintf('%.2f', $total),
        seconds: $action === 'insert' ? 14 : 8,
    );
}
