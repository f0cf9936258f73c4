--TEST--
A Rust function borrows handles and callables, and takes and returns maps
--FILE--
<?php
require __DIR__ . '/../checks.inc';

use post\{Client, Config};

gives([true, true], fn () => [rust\longer_name($one = new Client('a')) === $one, rust\longer_name($one, $other = new Client('bb')) === $other]);
throws(TypeError::class, 'must be of type post\Client, post\Config given', fn () => rust\longer_name(new Config));
throws(Error::class, 'Argument #1 ($one) is closed', fn () => ($client = new Client('a'))->close() ?? rust\longer_name($client));
gives([false, true], fn () => [rust\last_client([]), rust\last_client([new Config, $client = new Client('a')]) === $client]);
throws(TypeError::class, 'The result must be of type ?post\Client, post\Config given', fn () => rust\last_client([new Config]));
throws(TypeError::class, 'at [0] must be of type handle, null given', fn () => rust\last_client([null]));

gives(['a0', '1'], fn () => rust\visit([new Client('a'), new Config], fn ($handle, $index) => $index ?: $handle->name() . $index));
throws(Error::class, 'in use', fn () => rust\visit([new Client('a')], fn ($client) => $client->close()));
throws(TypeError::class, 'return value must be of type string, array given', fn () => rust\visit([new Config], fn () => []));
throws(TypeError::class, 'must be a valid callback', fn () => rust\visit([], 'nothing'));
notes('dropped, config freed', fn () => rust\visit([new Config], fn () => throw new LogicException));
throws(FiberError::class, '', fn () => (new Fiber(fn () => rust\insist(fn () => Fiber::suspend(), 1)))->start());
gives([3, 0], fn () => [rust\insist(fn () => [1], 3), rust\insist(null, 3)]);
notes('once', fn () => rust\insist(fn () => rust\note('once') ?? throw new LogicException, 3));
throws(LogicException::class, 'ignored in vain', fn () => rust\insist(fn () => throw new LogicException('ignored in vain'), 3));
rust\insist(function () {
    static $calls = 0, $before;
    $before ??= memory_get_usage();
    if (++$calls === 2000 && memory_get_usage() > $before + 4096) echo "results pile up\n";
    return str_repeat('x', $calls % 99 + 2);
}, 2000);

gives([1 => '7', 2 => 'b', 3 => 'b'], fn () => rust\inverted(['b' => [3, '2'], 7 => [1], 'c' => []]));
gives([], fn () => rust\inverted([]));
throws(TypeError::class, 'at [7][0] must be of type int, string given', fn () => rust\inverted([7 => ['x']]));
throws(ValueError::class, 'Argument #1 ($map) has a key that must be valid UTF-8', fn () => rust\inverted(["\xff" => []]));
gives([1 => 1, 2 => 6], function () {
    $counts = [2 => 5];
    return rust\tally($counts, 2) ?? rust\tally($counts, 1) ?? $counts;
});
throws(TypeError::class, 'has a key that must be of type int', function () {
    $counts = ['name' => 1];
    rust\tally($counts, 1);
});
?>
done
--EXPECT--
done
