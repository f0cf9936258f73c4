--TEST--
Children are freed before their parents at shutdown, whichever was made first
--FILE--
<?php
class Keeper
{
    public static array $all;
}

ledger\print_events();
$spare = new stdClass;
$oak = library\Shelf::make('oak');
unset($spare);
// It takes the spare object's number, which is lower than its parent's.
$book = $oak->add('Emma');
Keeper::$all = [$oak, $book];
echo "the script ends\n";
--EXPECT--
the script ends
C: free Emma on oak
C: close oak
C: shutdown
