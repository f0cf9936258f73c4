--TEST--
Handlers see a transfer, and can stop it or be replaced, but cannot change what it is using
--FILE--
<?php
require __DIR__ . '/server.inc';
$url = serve();

$easy = (new curl\Easy("$url/big"))
    ->onHeader(function ($line) use (&$lines) { $lines[] = $line; })
    ->onWrite(function ($bytes) use (&$size) { $size += strlen($bytes); })
    ->onProgress(function (...$counts) use (&$progress) { $progress = $counts; });
show(fn () => $easy->perform());
show(fn () => [$lines[0], $size, $progress]);
(clone $easy)->perform();
show(fn () => $size);

// The first piece goes to the handler, and the others to the response.
$easy->onWrite(function ($bytes) use ($easy, &$size) {
    $easy->onWrite(null)->onHeader(null)->onProgress(null);
    $size = strlen($bytes);
    show(fn () => $easy->info(curl\CURLINFO_RESPONSE_CODE));
});
$rest = $easy->perform();
show(fn () => strlen($rest) + $size);

foreach (['onWrite', 'onHeader', 'onProgress'] as $on) {
    show(fn () => $easy->$on(fn () => false)->perform());
    show(fn () => $easy->$on(fn () => throw new DomainException('enough', 7))->perform());
    $easy->$on(null);
}

foreach ([
    fn () => $easy->perform(),
    fn () => $easy->set(curl\CURLOPT_URL, "$url/echo"),
    fn () => $easy->headers([]),
    fn () => $easy->post(''),
    fn () => $easy->reset(),
    fn () => clone $easy,
    fn () => (new curl\Multi())->add($easy),
    fn () => $easy->response(),
    fn () => $easy->close(),
    fn () => $easy->__construct(),
] as $meddle) {
    show(fn () => $easy->onHeader($meddle)->perform());
}
show(fn () => strlen($easy->onHeader(null)->perform()));

$easy->set(curl\CURLOPT_URL, "$url/nothing")->onWrite(fn () => show((new curl\Easy("$url/echo"))->perform(...)));
$easy->perform();
--EXPECTF--
""
["HTTP/1.1 200 OK\r\n",300000,[300000,300000,0,0]]
600000
200
300000
curl\Error 23: %s
DomainException 7: enough
curl\Error 23: %s
DomainException 7: enough
curl\Error 42: %s
DomainException 7: enough
LogicException 0: the request is running, or in a Multi
LogicException 0: the request is running, or in a Multi
LogicException 0: the request is running, or in a Multi
LogicException 0: the request is running, or in a Multi
LogicException 0: the request is running, or in a Multi
LogicException 0: the request is running, or in a Multi
LogicException 0: the request is running, or in a Multi
LogicException 0: no transfer has ended
Error
Error
300000
"GET - "
