--TEST--
Events come one at a time
--FILE--
<?php
require __DIR__ . '/show.inc';

foreach (yaml\events("a: &x [1]\n--- *x") as $position => $event) {
    echo $position, ' ', json_encode(array_values($event)), "\n";
}

// What comes before a mistake is delivered.
$events = yaml\events("- fine\n- [");
show(function () use ($events) {
    foreach ($events as $event) {
        echo $event['type'], "\n";
    }
});

$text = str_repeat("- item\n", 50_000);
$before = memory_get_usage();
show(fn () => [iterator_count(yaml\events($text)), memory_get_usage() - $before < 10_000]);
--EXPECT--
0 ["document start",null,null,1,1]
1 ["mapping start",null,null,1,1]
2 ["scalar","a",null,1,1]
3 ["sequence start",null,"x",1,4]
4 ["scalar","1",null,1,8]
5 ["sequence end",null,null,1,9]
6 ["mapping end",null,null,2,1]
7 ["document end",null,null,2,1]
8 ["document start",null,null,2,1]
9 ["alias",null,"x",2,5]
10 ["document end",null,null,3,1]
document start
sequence start
scalar
sequence start
yaml\Error 0: did not find expected node content at line 3, column 1
[50004,true]
