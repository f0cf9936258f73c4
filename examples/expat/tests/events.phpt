--TEST--
Handlers get a document's parts, however it is cut into pieces
--FILE--
<?php
require __DIR__ . '/show.inc';

function events(array $pieces, bool $namespaces = false): string
{
    ob_start();
    $parser = (new expat\Parser($namespaces))
        ->onStart(fn ($name, $attributes) => print("($name " . json_encode($attributes, JSON_UNESCAPED_UNICODE)))
        ->onEnd(fn ($name) => print(" $name)"))
        ->onText(fn ($text) => print($text))
        ->onComment(fn ($text) => print("#$text#"))
        ->onInstruction(fn ($target, $data) => print("?$target=$data?"));
    array_map($parser->feed(...), $pieces);
    $parser->finish();
    return ob_get_clean();
}

$xml = '<?style plain?><a id="1" city="münchen">x &amp; ü<!--note--><b/><![CDATA[<c>]]></a>';
echo events([$xml]), "\n";
show(fn () => events(str_split($xml)) === events([$xml]));
echo events(['<a xmlns="urn:a" xmlns:b="urn:b" b:id="1"/>'], namespaces: true), "\n";
echo events(["\xff\xfe<\0a\0/\0>\0"]), "\n";
echo events(["<?xml version='1.0' encoding='ISO-8859-1'?><a>\xfc</a>"]), "\n";

$parser = new expat\Parser();
$parser->onStart(fn ($name) => print("$name at {$parser->line()}:{$parser->column()}\n"));
$parser->finish("<a>\n  <b/></a>");
$parser->reset()->finish('<again/>');
// The handler holds its parser, and PHP does not collect cycles as it ends.
$parser->close();
show(fn () => preg_match('/^2\.\d+\.\d+$/', expat\version()));
--EXPECT--
?style=plain?(a {"id":"1","city":"münchen"}x & ü#note#(b [] b)<c> a)
true
(urn:a a {"urn:b id":"1"} urn:a a)
(a [] a)
(a []ü a)
a at 1:1
b at 2:3
again at 1:1
1
