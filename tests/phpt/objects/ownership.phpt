--TEST--
keep, release, take, give and to_known
--FILE--
<?php
require __DIR__ . '/../checks.inc';

use post\{Client, Config, Hub, Misuse};

notes('member a, hub, client a', fn () => (new Hub)->add(new Client('a')));
notes('member a, hub, client a', fn () => ($hub = new Hub)->add((new Client('a'))->onText(fn () => $hub ? 0 : 1)));
throws(Error::class, 'is kept', fn () => ($hub = new Hub)->add($client = new Client('a')) ?? $client->close());
notes('member a, hub, client a, done', fn () => [($hub = new Hub)->add($client = new Client('a')), $hub->close(), $client->close(), rust\note('done')]);
notes('client a, hub', fn () => [($hub = new Hub)->add(new Client('a')), $hub->removeFirst()]);
gives([Error::class, null], function () {
    [$hub, $client] = [new Hub, new Client('a')];
    [$hub->remove($client), $hub->add($client), $hub->add($client), $hub->remove($client)];
    return [attempt(fn () => $client->close()), $hub->remove($client) ?? $client->close()];
});
notes('client a, hub', fn () => ($hub = new Hub)->favour($hub->spawn('a')));
throws(Error::class, 'is kept', fn () => ($hub = new Hub)->favour($child = $hub->spawn('a')) ?? $child->close());
gives([Error::class, 'a'], function () {
    [$one, $other] = [new Misuse, new Misuse];
    $one->swap($other);
    return [attempt(fn () => $other->swap($one)), $one->swap(null) === $other ? $other->swap($one) ?? 'a' : 0];
});
foreach (['add', 'favour'] as $keep) {
    throws(Error::class, 'only lent', fn () => ($hub = new Hub)->add(new Client('a')) ?? $hub->lend(fn ($lent) => (new Hub)->$keep($lent)));
}
throws(Error::class, 'only lent', fn () => ($hub = new Hub)->add($client = new Client('a')) ?? $hub->lend(fn ($lent) => $client->queue($lent)));

// Data is held until its message is delivered.
gives([[1, 2], null, 0, 'text', [1, 2]], function () {
    ($client = new Client('a'))->onDone(function ($tag) use (&$tags) { $tags[] = $tag; });
    array_map($client->queue(...), [$list = range(1, 2), null, 0, fresh('text'), $list]);
    while ($client->deliver());
    return $tags;
});
gives([true, false], function () {
    ($client = new Client('a'))->queue($tag = new stdClass);
    $tag = WeakReference::create($tag);
    return [(bool) $tag->get(), $client->deliver() && $tag->get()];
});
notes('client a', fn () => ($client = new Client('a'))->queue([$client]));
[$client, $config, $hub] = [new Client('a'), new Config, new Hub];
stays_flat(50_000, fn ($time) => [$client->queue("tag $time"), $client->deliver()]);
stays_flat(50_000, fn ($time) => [$config->keepName("name $time"), $config->releaseName()]);
stays_flat(50_000, fn () => [$hub->add(new Client('b')), $hub->removeFirst()]);

// C adopts the config only on success.
notes('config freed', fn () => [attempt(fn () => new Client('a', $config = new Config, true))]);
gives('open', fn () => [$config = new Config, attempt(fn () => new Client('a', $config, true))][0]->setName('open')->name());
notes('client a, config abab', fn () => new Client('a', (new Config)->setName(fresh('abab'))));
notes('client a, config abab', fn () => new Client('a', new Config(fresh('abab'))));
notes('done, client a, config freed', fn () => [new Client('a', $config = new Config) && rust\note('done')]);
throws(Error::class, 'is a view', fn () => [new Client('a', $config = new Config), $config->close()]);
throws(Error::class, 'children or views', fn () => (new Client('a', $config = new Config))->close());
notes('client a, config freed', fn () => [new Client('a', $config = new Config), new Client('b', $config)]);
throws(Error::class, 'in use', function () {
    ($config = new Config)->onChange(fn ($config) => new Client('a', $config));
    $config->change();
});

// `take` depends on C's answer, and is checked before C is asked.
gives([false, 'a', true, Error::class, 'client a'], function () {
    $client = (new Client('a'))->onText(fn () => 1);
    return [$client->tryClose(), $client->name(), $client->onText(null)->tryClose(), attempt(fn () => $client->name()), ledger\take()];
});
gives([Error::class, ''], fn () => [($hub = new Hub)->add($client = new Client('a')) ?? attempt(fn () => $client->tryClose()), ledger\take()]);
gives(Error::class, function () {
    (new Client('a', new Config))->onText(function ($text, $from) use (&$view) { $view = attempt(fn () => $from->config()); })->tryClose();
    return $view;
});

notes('client a, hub', fn () => ($hub = new Hub)->add($client = new Client('a')) ?? $hub->dismiss($client));
notes('member a, member a, hub, client a', fn () => ($hub = new Hub)->add($client = new Client('a')) ?? [$hub->add($client), $hub->dismiss($client)]);
foreach (['post\close_alias', 'post\close_in_loop', 'post\close_privately'] as $close) {
    notes('client a, done', fn () => [$close($client = new Client('a')), rust\note('done')]);
    gives([Error::class, 'a'], fn () => [($hub = new Hub)->add($client = new Client('a')) ?? attempt(fn () => $close($client)), $client->name()]);
}
throws(Error::class, 'in use', fn () => ($config = new Config)->closeOnChange() ?? $config->change());

// What a taken handle kept is kept by the one that is made of it.
foreach (['moved', 'movedInOrder'] as $move) {
    gives([Error::class, 'member a, hub, client a'], function () use ($move) {
        ($hub = new Hub)->add($client = new Client('a'));
        $hub = $hub->$move();
        $refused = attempt(fn () => $client->close());
        $client = $hub = null;
        return [$refused, ledger\take()];
    });
}

// One whose constructor failed stays for those that keep it.
notes('deferred, member a, hub, client a', function () {
    $hub = new Hub;
    attempt(fn () => new Client('a', then: fn ($client) => $hub->add($client) ?? throw new Exception));
});

// The values of a WeakMap go while their key is being freed, when it must not be found any more.
gives([true], function () {
    [$map, $client] = [new WeakMap, new Client('a', $config = new Config)];
    $map[$config] = new class ($client, $seen = new ArrayObject) {
        function __construct(public Client $client, public ArrayObject $seen) {}
        function __destruct() { $this->seen[] = attempt(fn () => $this->client->knownConfig()) === UnexpectedValueException::class; }
    };
    $config = null;
    return [...$seen];
});

gives([true, null, true], function () {
    ($hub = new Hub)->add($client = new Client('a'));
    return [$hub->member(0) === $client, $hub->member(1), $hub->members() === [$client, null]];
});
gives([true, true, null], function () {
    $client = new Client('a', $config = new Config);
    $same = $client->config() === $config;
    unset($config);
    return [$same, $client->config() === $client->config(), (new Client('b'))->config()];
});
throws(UnexpectedValueException::class, 'to_known', fn () => [$client = new Client('a', new Config)][0]->knownConfig());
?>
done
--EXPECT--
done
