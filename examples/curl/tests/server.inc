<?php
require __DIR__ . '/show.inc';

/** Starts PHP's web server on a free port, until the script ends, and returns its URL. */
function serve(): string
{
    // libcurl reads this before any of the variables that name a proxy.
    putenv('no_proxy=*');
    $log = tempnam(sys_get_temp_dir(), 'psi');
    $command = [PHP_BINARY, '-n', '-q', '-S', '127.0.0.1:0', __DIR__ . '/router.inc'];
    $server = proc_open($command, [1 => ['file', $log, 'a'], 2 => ['file', $log, 'a']], $pipes);
    register_shutdown_function(function () use ($server, $log) {
        proc_terminate($server);
        proc_close($server);
        unlink($log);
    });
    while (!preg_match('~\((http://127\.0\.0\.1:\d+)\) started~', file_get_contents($log), $match)) {
        proc_get_status($server)['running'] || throw new RuntimeException(file_get_contents($log));
        usleep(10_000);
    }
    return $match[1];
}
