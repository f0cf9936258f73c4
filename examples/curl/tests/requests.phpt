--TEST--
Requests take headers and a body, and can be repeated, cloned and reset
--FILE--
<?php
require __DIR__ . '/server.inc';
$url = serve();

$easy = new curl\Easy("$url/echo");
show(fn () => $easy->response());
show(fn () => $easy->perform());
show(fn () => $easy->headers(['X-Name: one'])->post("a\0b")->perform());

// The copy outlives the original's list and body.
$copy = clone $easy;
show(fn () => $easy->headers(['X-Name: two'])->post('')->perform());
show(fn () => $easy->headers([])->perform());
$empty = clone $easy;
$easy->close();
show(fn () => $empty->perform());
show(fn () => $copy->response());
show(fn () => $copy->perform());
show(fn () => $copy->reset()->set(curl\CURLOPT_URL, "$url/echo")->perform());
show(fn () => $copy->set(curl\CURLOPT_POST, true)->set(curl\CURLOPT_TIMEOUT, 30)->perform());

$easy = (new curl\Easy("$url/moved"))->set(curl\CURLOPT_FOLLOWLOCATION, true)->set(curl\CURLOPT_COOKIEFILE, '');
show(fn () => $easy->perform());
show(fn () => [
    $easy->info(curl\CURLINFO_RESPONSE_CODE),
    $easy->info(curl\CURLINFO_EFFECTIVE_URL) === "$url/echo",
    $easy->info(curl\CURLINFO_REDIRECT_URL),
    $easy->info(curl\CURLINFO_SIZE_DOWNLOAD_T),
    is_float($easy->info(curl\CURLINFO_TOTAL_TIME)),
    array_map(fn ($line) => strstr($line, 'flavour'), $easy->info(curl\CURLINFO_COOKIELIST)),
]);

$easy = new curl\Easy("$url/nothing");
show(fn () => [$easy->perform(), $easy->info(curl\CURLINFO_RESPONSE_CODE)]);
show(fn () => $easy->set(curl\CURLOPT_FAILONERROR, true)->perform());
show(fn () => $easy->response());
show(fn () => (new curl\Easy())->perform());
--EXPECTF--
LogicException 0: no transfer has ended
"GET - "
"POST one a\u0000b"
"POST two "
"POST - "
"POST - "
LogicException 0: no transfer has ended
"POST one a\u0000b"
"GET - "
"POST - "
"GET - "
[200,true,null,6,true,["flavour\toat"]]
["missing",404]
curl\Error 22: %s 404%S
curl\Error 22: %s 404%S
curl\Error 3: %s
