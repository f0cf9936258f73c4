--TEST--
Handlers can be replaced while the parser runs, and the old ones are freed
--FILE--
<?php
require __DIR__ . '/show.inc';

$parser = new expat\Parser();
$parser->onStart(fn ($name) => $parser->onText($name === 'title' ? fn ($text) => print("$text\n") : null));
$parser->onEnd(fn () => $parser->onText(null));
$parser->finish('<shelf>no<title>Emma</title>no<year>1815</year><title>Ulysses</title></shelf>');

// Each handler puts the next in its own place, and then still uses what it captured.
function count_from(expat\Parser $parser, int $number, ?int &$last): void
{
    $parser->onStart(function () use ($parser, $number, &$last) {
        count_from($parser, $number + 1, $last);
        $last = $number;
        if ($number % 50_000 === 0) {
            $GLOBALS['usage'][] = memory_get_usage();
        }
    });
}
$parser = new expat\Parser();
count_from($parser, 0, $last);
$parser->finish('<list>' . str_repeat('<item id="1"/>', 100_000) . '</list>');
show(fn () => [$last, max($usage) - min($usage) < 10_000]);

// Its handler refers to it, so only the cycle collector can free the two.
$weak = WeakReference::create($parser);
unset($parser);
gc_collect_cycles();
show(fn () => $weak->get());

$parser = (new expat\Parser())->onEnd(function ($name) use (&$parser) {
    $parser = null;
    echo "$name\n";
});
$parser->finish('<outer><inner/></outer>');
--EXPECT--
Emma
Ulysses
[100000,true]
null
inner
outer
