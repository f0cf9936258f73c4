--TEST--
new, clone, and structs that live in the object
--FILE--
<?php
require __DIR__ . '/../checks.inc';

use post\{Client, Config, Hub, Misuse, Spot, Summer};

gives('abc', fn () => (new Config(fresh('abc')))->name());
notes('config abc', fn () => new Config(bytes: fresh('abc')));
throws(UnexpectedValueException::class, 'is NULL', fn () => new Config(''));
throws(TypeError::class, 'post\Config::__construct(): Argument #1 ($bytes) must be of type ?string', fn () => new Config([]));
throws(Error::class, 'Cannot construct an object twice', fn () => (new Config)->__construct());
gives('abc', function () {
    $config = new Config(fresh('abc'));
    attempt(fn () => $config->__construct('other'));
    return $config->name();
});
throws(Error::class, '$this has no pointer yet', fn () => new Misuse('early'));
throws(Error::class, 'left `$this` without a pointer', fn () => new Misuse('never'));
throws(Error::class, '$this cannot be assigned twice', fn () => new Misuse('twice'));
notes('no text, 0, no client, config freed', fn () => new Misuse('twice'));
notes('hub', fn () => new Misuse('null', new Hub));
notes('no text, 0, no client, config freed, hub', fn () => new Misuse('', new Hub));
throws(ReflectionException::class, 'final', fn () => (new ReflectionClass(Config::class))->newInstanceWithoutConstructor());
gives('abc', fn () => (new ReflectionClass(Config::class))->newInstance('abc')->name());
gives([false, 0, true, false], fn () => [
    (new ReflectionMethod(Config::class, '__construct'))->hasReturnType(),
    (new ReflectionMethod(Summer::class, '__clone'))->getNumberOfParameters(),
    (new ReflectionClass(Summer::class))->isCloneable(),
    (new ReflectionClass(Config::class))->isCloneable(),
]);

// One that throws closes its object, and frees what that had adopted after the defers.
notes('deferred, client a, config freed', fn () => new Client('a', new Config, then: fn () => throw new Exception));
gives([Error::class, Error::class, 'deferred, client a, config freed'], function () {
    $config = new Config;
    attempt(function () use ($config, &$leaked) {
        new Client('a', $config, then: function ($client) use (&$leaked) {
            $leaked = $client;
            throw new Exception;
        });
    });
    return [attempt(fn () => $leaked->name()), attempt(fn () => $config->name()), ledger\take()];
});
gives(['deferred', Error::class, 'client a, config kept'], function () {
    attempt(function () use (&$view) {
        new Client('a', new Config('kept'), then: function ($client) use (&$view) {
            $view = $client->texts(1);
            $view = [$view, $client->config()];
            throw new Exception;
        });
    });
    $seen = [ledger\take(), attempt(fn () => $view[1]->name())];
    $view = null;
    return [...$seen, ledger\take()];
});

// A body's `new` may give away what only its own call is using.
gives(['made', 'abc'], fn () => [($client = Client::with(new Config('abc')))->name(), $client->config()->name()]);
throws(Error::class, 'is a view', fn () => [Client::with($config = new Config), Client::with($config)]);

gives([103, [false, false]], fn () => [($summer = new Summer)->add("\1\0\2"), $summer->dangles()]);
notes('summer 100', fn () => new Summer);
notes('', fn () => new Summer(true));
notes('summer 100', fn () => (new Summer)->end());
gives([102, 101], function () {
    ($one = new Summer)->add("\1");
    return [(clone $one)->add("\1"), $one->add('')];
});
notes('summer 100', fn () => [($summer = new Summer)->mark(-1, ''), clone $summer]);
throws(Error::class, '$original is closed', fn () => [($summer = new Summer)->end(), clone $summer]);
throws(Error::class, 'Cannot construct an object twice', fn () => (new Summer)->__clone(new Summer));
throws(Error::class, 'uncloneable', fn () => clone new Config);
gives([5, 0, 'a long '], fn () => (new Summer)->mark(5, 'a long label'));
gives([4.0, 6.5, 0], fn () => (new Spot(1, 2))->plus(new Spot(3, 4.5))->parts());
?>
done
--EXPECT--
done
