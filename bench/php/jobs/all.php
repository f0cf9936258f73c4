<?php
require_once __DIR__ . '/../report.php';
require_once __DIR__ . '/Job.php';
foreach (['sqlite', 'yaml', 'xml', 'deflate', 'curl', 'blas'] as $library) {
    require_once __DIR__ . "/$library/job.php";
}

/**
 * Sets up, one at a time, the jobs that have `$word` in their names. `$divisor` makes each smaller.
 *
 * @return Generator<string, Job>
 */
function jobs(string $word, int $divisor = 1): Generator
{
    $jobs = [
        'sqlite-insert' => fn (): Job => sqlite_insert_job(rows: intdiv(100_000, $divisor)),
        'sqlite-read' => fn (): Job => sqlite_read_job(rows: intdiv(100_000, $divisor)),
        'yaml-load' => fn (): Job => yaml_job(bytes: intdiv(1_000_000, $divisor)),
        'xml-parse' => fn (): Job => xml_job(bytes: intdiv(10_000_000, $divisor)),
        'zlib-deflate' => fn (): Job => deflate_job(streams: intdiv(10, $divisor)),
        'curl-file' => fn (): Job => curl_job(transfers: intdiv(10_000, $divisor)),
        'blas-axpy-16' => fn (): Job => blas_job('axpy', length: 16, calls: intdiv(100_000, $divisor)),
        'blas-dot-16' => fn (): Job => blas_job('dot', length: 16, calls: intdiv(100_000, $divisor)),
        'blas-axpy-million' => fn (): Job => blas_job('axpy', length: 1_000_000, calls: intdiv(10, $divisor)),
        'blas-dot-million' => fn (): Job => blas_job('dot', length: 1_000_000, calls: intdiv(10, $divisor)),
    ];
    $names = array_filter(array_keys($jobs), fn (string $name): bool => str_contains($name, $word));
    $names or fail("no job has `$word` in its name, only: " . implode(' ', array_keys($jobs)));
    // The collector would walk the inputs at moments that have nothing to do with the side.
    gc_disable();
    foreach ($names as $name) {
        yield $name => $jobs[$name]();
    }
}
