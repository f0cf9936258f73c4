--TEST--
A kept string is valid until its owner is freed
--FILE--
<?php
require __DIR__ . '/../checks.inc';

gives([': fiction', 'close oak: fiction'], function () {
    $shelf = library\Shelf::make('oak');
    $sign = fresh(': fiction');
    $shelf->setSign($sign);
    $sign[2] = 'F';
    $sign = fresh(': 1234567');
    $seen = $shelf->sign();
    unset($shelf);
    return [$seen, ledger\take()];
});
notes('close oak12', function () {
    $shelf = library\Shelf::make('oak');
    $shelf->setSign(12);
    $shelf->close();
});
throws(ValueError::class, 'null bytes', fn () => library\Shelf::make('oak')->setSign("a\0b"));
?>
done
--EXPECT--
done
