--TEST--
Every binding of the strict crate works
--FILE--
<?php
$counter = bare\Counter::start();
try {
    shadowed\peek($counter);
} catch (bare\Error $error) {
    echo $error->getMessage(), "\n";
}
echo json_encode([bare\HALF, $counter->next(), bare\divide(7), bare\apply(fn ($n) => $n + 1, 1), bare\copy("a")]), "\n";
echo json_encode([bare\twice(8, $half), $half, bare\parse("0"), shadowed\peek($counter), shadowed\call(1)]), "\n";
echo json_encode([made\small(), made\small(1), made\large(), made\large(1), halve(8), halve_again(4)]), "\n";
echo json_encode([mod\type, mod\move(ref: mod\crate(async: 4), self: 10), where(type: 5)]), "\n";
--EXPECT--
not started
[0.5,1,{"quot":3,"rem":1},2,"a"]
[16,4,false,1,2]
[0,2,0,5,4,2]
[3,17,5]
