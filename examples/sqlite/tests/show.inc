<?php
/** Prints a closure's result, or what it throws. The text of an Error differs between versions, so it is left out. */
function show(Closure $call): void
{
    try {
        echo json_encode($call(), JSON_UNESCAPED_UNICODE | JSON_UNESCAPED_SLASHES | JSON_PRESERVE_ZERO_FRACTION), "\n";
    } catch (Exception $exception) {
        echo $exception::class, " {$exception->getCode()}: {$exception->getMessage()}\n";
    } catch (Error $error) {
        echo $error::class, "\n";
    }
}

/** All the rows of a query, from the example's client or from PHP's own. */
function rows(sqlite\Db|SQLite3 $db, string $sql): array
{
    $rows = [];
    if ($db instanceof SQLite3) {
        for ($result = $db->query($sql); $row = $result->fetchArray(SQLITE3_NUM); $rows[] = $row);
    } else {
        for ($query = $db->prepare($sql); $query->step(); $rows[] = $query->row());
    }
    return $rows;
}

/** Runs a test, and then shows how much memory SQLite still has. */
function without_leaks(Closure $test): void
{
    $test();
    gc_collect_cycles();
    echo 'memory used: ', sqlite\memory_used(), "\n";
}
