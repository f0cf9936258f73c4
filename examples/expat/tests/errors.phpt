--TEST--
Bad XML throws with its position, and a handler cannot pull the parser from under itself
--FILE--
<?php
require __DIR__ . '/show.inc';

$parser = new expat\Parser();
try {
    $parser->feed("<a>\n  <b>")->finish('</a>');
} catch (expat\Error $error) {
    show(fn () => [$error->getCode() === expat\XML_ERROR_TAG_MISMATCH, $error->inputLine, $error->inputColumn]);
}
show(fn () => $parser->reset()->finish());
show(fn () => $parser->reset()->finish("<a>\0</a>"));
show(fn () => $parser->reset()->finish('<a/>'));
show(fn () => $parser->feed('<a/>'));

$parser->reset()->onStart(fn ($name) => $name === 'b' ? throw new DomainException('enough', 7) : print("$name\n"));
show(fn () => $parser->feed('<a><b/><c/>'));
show(fn () => $parser->finish('<d/></a>'));

foreach (['feed' => ['<b/>'], 'finish' => [], 'reset' => [], 'close' => []] as $method => $arguments) {
    show(fn () => $parser->reset()->onStart(fn () => $parser->$method(...$arguments))->finish('<a/>'));
}
show(fn () => clone $parser);
$parser->close();
show(fn () => $parser->line());
--EXPECTF--
[true,2,8]
expat\Error 3: no element found at line 1, column 1
expat\Error 4: not well-formed (invalid token) at line 1, column 4
null
expat\Error 36: parsing finished at line 1, column 5
a
DomainException 7: enough
expat\Error 36: parsing finished at line 1, column %d
LogicException 0: the parser is running
LogicException 0: the parser is running
LogicException 0: the parser is running
Error
Error
Error
