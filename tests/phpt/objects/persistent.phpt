--TEST--
A persistent function runs once for each set of arguments
--FILE--
<?php
require __DIR__ . '/../checks.inc';

use post\{Client, Hub};

ledger\take();
$made = fn (Closure $work) => [$before = Hub::made(), attempt($work), Hub::made() - $before][2];
echo json_encode([
    $made(fn () => [Hub::shared('a'), Hub::shared('a', 1), Hub::shared('a', 1.0, false), Hub::shared(name: 'a')]),
    $made(fn () => [Hub::shared('a', 2), Hub::shared("a\0"), Hub::shared('b')]),
    $made(fn () => [attempt(fn () => Hub::shared('a', fails: true)), Hub::shared('a', fails: true)]),
    $made(fn () => [Hub::shared(''), Hub::shared('')]),
    Hub::shared('a') === Hub::shared('a'),
    [Hub::shared('a')->use(), Hub::shared('a')->use(), Hub::shared('b')->use()],
    Hub::shared('a')->child('x') === Hub::shared('a')->child('x'),
    Hub::shared('a')->child('x') === Hub::shared('b')->child('x'),
    ledger\take(),
]), "\n";

throws(Error::class, '$this is not persistent', fn () => (new Hub)->child('x'));
notes('client x, hub, done', fn () => [Hub::shared('c')->child('x')->name(), Hub::shared('c')->close(), rust\note('done')]);
gives([1, 1], fn () => [Hub::shared('c')->use(), Hub::shared('c')->close() ?? [Hub::shared('c')->use(), Hub::shared('c')->close()][0]]);
gives([Error::class, 'x'], function () {
    $child = Hub::shared('c')->child('x');
    $seen = [attempt(fn () => Hub::shared('c')->close()), $child->name()];
    return $child->close() ?? Hub::shared('c')->close() ?? $seen;
});
?>
done
--EXPECT--
[1,3,2,2,true,[1,2,1],true,false,""]
done
