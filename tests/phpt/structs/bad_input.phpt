--TEST--
A bad key or value names the argument and the key, before C is called
--FILE--
<?php
require __DIR__ . '/../checks.inc';

$mistakes = [
    [ValueError::class, 'unknown key "idd"', ['idd' => 1]],
    [ValueError::class, 'unknown key 0', [1]],
    [ValueError::class, 'corners%s1%sunknown key "z"', ['corners' => [[], ['z' => 1]]]],
    [ValueError::class, 'id%smust be between 0 and 255', ['id' => 256]],
    [ValueError::class, 'marks%s2%smust be between -32768 and 32767', ['marks' => [1, 2, 32768]]],
    [ValueError::class, 'marks%sat most 3', ['marks' => [1, 2, 3, 4]]],
    [ValueError::class, 'code%sat most 3 bytes', ['code' => 'abcd']],
    [ValueError::class, 'title%snull bytes', ['title' => "a\0b"]],
    [TypeError::class, 'id%smust be of type int, string given', ['id' => 'x']],
    [TypeError::class, 'ratio%smust be of type float, array given', ['ratio' => []]],
    [TypeError::class, 'title%sstring, stdClass given', ['title' => new stdClass]],
    [TypeError::class, 'marks%smust be of type array, int given', ['marks' => 1]],
    [TypeError::class, 'corners%s0%sy%smust be of type int', ['title' => fresh('held'), 'corners' => [['y' => 'x']]]],
];
foreach ($mistakes as [$class, $message, $record]) {
    throws($class, "structs\\record(): Argument #1 (\$record) %s$message", fn () => structs\record($record));
    notes('', fn () => structs\record($record));
}

throws(ValueError::class, 'low%sbetween 0 and 7', fn () => structs\bits(['low' => 8]));
throws(ValueError::class, 'high%sbetween -16 and 15', fn () => structs\bits(['high' => 16]));
throws(ValueError::class, 'a union takes one key', fn () => structs\number(['whole' => 1, 'real' => 1.0]));
?>
done
--EXPECT--
done
