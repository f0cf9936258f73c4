<?php
// A small local file, fetched again and again on one handle. Each side gives the bytes of all bodies, and the last one.

const CURL_TRANSFERS_PER_ROUND = 100;

function curl_job(int $transfers): Job
{
    file_put_contents($path = scratch('input.txt'), $body = str_repeat('0123456789abcdef', 64));
    $url = 'file://' . implode('/', array_map(rawurlencode(...), explode('/', $path)));
    $expected = [CURL_TRANSFERS_PER_ROUND * strlen($body), $body];
    return new Job(
        sides: [
            'psi' => fetch_with_psi($url),
            'own' => extension_loaded('curl') ? fetch_with_own($url) : null,
            'FFI' => extension_loaded('ffi') ? fetch_with_ffi($url) : null,
        ],
        expected: $expected,
        floors: ['floor' => ['curl', $url, CURL_TRANSFERS_PER_ROUND]],
        checksum: implode(' ', $expected),
        seconds: 8,
        parts: intdiv($transfers, CURL_TRANSFERS_PER_ROUND),
    );
}

/** @return Closure(Meter): array{int, string} */
function fetch_with_psi(string $url): Closure
{
    $easy = new curl\Easy($url);
    return function (Meter $meter) use ($easy): array {
        $meter->start();
        for ($transfer = $bytes = 0; $transfer < CURL_TRANSFERS_PER_ROUND; $transfer++) {
            $body = $easy->perform();
            $bytes += strlen($body);
        }
        $meter->stop();
        return [$bytes, $body];
    };
}

/** @return Closure(Meter): array{int, string} */
function fetch_with_own(string $url): Closure
{
    $easy = curl_init($url);
    curl_setopt($easy, CURLOPT_RETURNTRANSFER, true);
    return function (Meter $meter) use ($easy): array {
        $meter->start();
        for ($transfer = $bytes = 0; $transfer < CURL_TRANSFERS_PER_ROUND; $transfer++) {
            ($body = curl_exec($easy)) !== false or fail(curl_error($easy));
            $bytes += strlen($body);
        }
        $meter->stop();
        return [$bytes, $body];
    };
}

/** @return Closure(Meter): array{int, string} */
function fetch_with_ffi(string $url): Closure
{
    $c = FFI::cdef('
        enum { URL = 10002, WRITEFUNCTION = 20011 };
        typedef struct { size_t (*write)(char *, size_t, size_t, void *); } handlers;
        void *curl_easy_init(void);
        int curl_easy_setopt(void *, int, ...);
        int curl_easy_perform(void *);
    ', 'libcurl.so');
    // A variadic argument has no type to make a callback of, but a field has.
    [$easy, $handlers, $body] = [$c->curl_easy_init() ?? fail('out of memory'), $c->new('handlers'), ''];
    $handlers->write = static function (object $bytes, int $one, int $size) use (&$body): int {
        $body .= FFI::string($bytes, $size);
        return $size;
    };
    $c->curl_easy_setopt($easy, $c->URL, $url) === 0 or fail('libcurl refused the URL');
    $c->curl_easy_setopt($easy, $c->WRITEFUNCTION, $handlers->write) === 0 or fail('libcurl refused the handler');
    return function (Meter $meter) use ($c, $easy, &$body): array {
        $meter->start();
        for ($transfer = $bytes = 0; $transfer < CURL_TRANSFERS_PER_ROUND; $transfer++) {
            $body = '';
            $c->curl_easy_perform($easy) === 0 or fail('the transfer failed');
            $bytes += strlen($body);
        }
        $meter->stop();
        return [$bytes, $body];
    };
}
