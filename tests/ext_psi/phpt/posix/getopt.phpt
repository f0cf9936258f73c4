--TEST--
getopt keeps pointers into its words between calls, and answers through globals
--FILE--
<?php
require __DIR__ . '/../checks.inc';
options\complain(false);
[$words, $seen] = [['tool', fresh('-abab'), 'file', '-n', 7, '-z'], []];
while (($letter = options\next($words, 'abn:')) !== -1) {
    $seen[] = chr($letter) . ($letter === ord('?') ? chr(options\unknown()) : options\value());
}
$rest = array_slice($words, options\position());

// Only glibc looks past a word that is no option, and moves it to the end.
$expected = defined('psi\__GLIBC__') ? [['a', 'b', 'a', 'b', 'n7', '?z'], ['file']] : [['a', 'b', 'a', 'b'], ['file', '-n', '7', '-z']];
gives($expected, fn () => [$seen, $rest]);
echo "done";
--EXPECT--
done
