--TEST--
A Multi keeps its requests until they end, and gives back the same objects
--FILE--
<?php
require __DIR__ . '/server.inc';
$url = serve();

// Only the Multi holds these.
$multi = new curl\Multi(connections: 2);
$names = new WeakMap();
foreach (['a', 'b', 'c'] as $name) {
    $multi->add($easy = (new curl\Easy("$url/echo"))->post($name));
    $names[$easy] = $name;
}
foreach ($multi->run() as $easy) {
    $responses[$names[$easy]] = $easy->response();
    if ($names[$easy] === 'a') {
        $names[$easy] = 'd';
        $multi->add($easy->post('d'));
    }
}
unset($easy);
ksort($responses);
show(fn () => [$responses, count($names)]);

foreach ($multi->add(new curl\Easy())->run() as $easy) {
    show(fn () => $easy->response());
}

$easy = new curl\Easy("$url/echo");
$multi->add($easy);
show(fn () => $multi->add($easy));
show(fn () => (new curl\Multi())->add($easy));
show(fn () => $easy->perform());
show(fn () => $easy->close());
show(fn () => [(new curl\Multi())->remove($easy), $multi->remove($easy), $multi->remove($easy), $easy->perform()]);

foreach ([
    fn () => $multi->remove($easy),
    fn () => $multi->add(new curl\Easy()),
    fn () => [...$multi->run()],
    fn () => $easy->headers([]),
] as $meddle) {
    show(fn () => [...$multi->add($easy->onWrite($meddle))->run()]);
    $multi->remove($easy);
}
// The last handler holds its request, and PHP does not collect cycles as it ends.
$easy->onWrite(null);

// A Multi that is dropped half-way lets go of its requests.
$multi = (new curl\Multi())->add($big = new curl\Easy("$url/big"))->add(new curl\Easy());
$multi->run()->current();
unset($multi);
show(fn () => strlen($big->perform()));

// It does so even if their handlers throw meanwhile.
$multi = (new curl\Multi())->add($big)->add($other = new curl\Easy("$url/big"))->add(new curl\Easy());
$multi->run()->current();
$big->onProgress(fn () => throw new DomainException());
$other->onProgress(fn () => throw new DomainException());
try {
    unset($multi);
} catch (DomainException) {
}
show(fn () => [strlen($big->onProgress(null)->perform()), strlen($other->onProgress(null)->perform())]);

// So does one that only its request's handler refers to.
$multi = new curl\Multi();
$multi->add((new curl\Easy("$url/big"))->onProgress(fn () => $multi))->add(new curl\Easy())->run()->current();
$weak = WeakReference::create($multi);
unset($multi);
gc_collect_cycles();
show(fn () => $weak->get());

$multi = (new curl\Multi())->add($big->onWrite(fn () => exit("exit\n")));
$multi->run()->current();
--EXPECTF--
[{"a":"POST - a","b":"POST - b","c":"POST - c","d":"POST - d"},0]
curl\Error 3: %s
LogicException 0: the request is running, or in a Multi
LogicException 0: the request is running, or in a Multi
LogicException 0: the request is running, or in a Multi
Error
[false,true,false,"GET - "]
LogicException 0: the Multi is running
LogicException 0: the Multi is running
LogicException 0: the Multi is running
LogicException 0: the request is running, or in a Multi
300000
[300000,300000]
null
exit
