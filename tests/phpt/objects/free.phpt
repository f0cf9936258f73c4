--TEST--
free do sees the slots that PHP has not destroyed
--FILE--
<?php
require __DIR__ . '/../checks.inc';

use post\{Client, Misuse};

notes('abab, 1, a, farewell, config freed, client a', fn () => (new Misuse)->fill(fresh('abab'), new Client('a'), fn () => rust\note('farewell')));
notes('abab, 1, a, config freed, client a', fn () => ($any = new Misuse)->fill(fresh('abab'), new Client('a'), fn () => $any));
notes('no text, 0, no client, config freed', fn () => Misuse::unless(true));
gives([LogicException::class, 'x, 1, a, config freed, client a'], fn () => [
    attempt(fn () => (new Misuse)->fill('x', new Client('a'), fn () => throw new LogicException)),
    ledger\take(),
]);
notes('x, 1, a, farewell, config freed, client a', function () {
    ($any = new Misuse)->fill('x', new Client('a'), fn () => rust\note('farewell'));
    throw new LogicException;
});
?>
done
--EXPECT--
done
