--TEST--
A conversion that changes or frees the other arguments leaves C with whole values
--FILE--
<?php
require __DIR__ . '/../scripts/tools.php';

show(function () {
    [$first, $last] = [fresh('first'), fresh('last')];
    $words = [&$first, new Text(function () use (&$first, &$last, &$words) {
        [$first, $last, $words] = [null, fresh('changed'), null];
    }), &$last];
    return any\joined($words);
});

show(function () {
    [$name, $pair] = [fresh('name'), range(1, 2)];
    set_error_handler(function () use (&$name, &$pair) {
        $name = $pair = null;
    });
    return any\record(['name' => &$name, 'pair' => &$pair, 'id' => 1.5]);
});

show(function () {
    $words = [fresh('first'), new Text(function () use (&$words) {
        $words = null;
    })];
    return any\shout($words);
});

show(function () {
    $text = fresh('headtail');
    $tail = new OnDestruct(function () use (&$text) {
        $text = any\split(fresh('again'), $text);
    });
    return [any\split($text, $tail), $tail];
});

// The callable is its array's only while nobody assigns to the reference.
show(function () {
    $receiver = new class {
        public int $step = 0;

        public function step(): int
        {
            $GLOBALS['drop']();
            return $this->step++;
        }
    };
    $GLOBALS['drop'] = function () use (&$receiver) {
        $receiver = null;
    };
    return any\sum([&$receiver, 'step']);
});
?>
--EXPECTF--
"firsttextchanged"
{"id":1,"name":"name","pair":[1,2]}
["first!","text!"]
["head","tail"]
"1"
