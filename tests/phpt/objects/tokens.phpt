--TEST--
token leads a stored callback to its object, and does not keep that alive
--FILE--
<?php
require __DIR__ . '/../checks.inc';

use post\{Client, Config, Hub};

gives(true, function () {
    $client = new Client('a');
    return (bool) $client->onText(fn ($text, $from) => $from === $client)->send('who');
});
gives([3, -1], function () {
    $client = (new Client('a'))->onText(fn () => 3);
    $alive = post\to_last('alive');
    unset($client);
    return [$alive, post\to_last('stale')];
});
gives(-1, fn () => ($client = new Client('a'))->onText(fn () => 3)->close() ?? post\to_last('closed'));
throws(LogicException::class, 'heard', fn () => (new Client('a'))->onText(fn ($text) => $text === 'now' ? throw new LogicException('heard') : 0)->send('now'));
throws(Error::class, 'in use', fn () => ($client = new Client('a'))->onText(fn ($text, $from) => $text === 'now' ? $from->close() : 0) ? post\to_last('now') : 0);
gives([1, 2], function () {
    $client = (new Client('a'))->onText(function () use (&$count) { return ++$count; });
    return [...$client->texts(2)];
});

// While C frees it, its slots serve and it is closed. In the collector, C gets the `else` value.
foreach ([fn ($client) => $client->close(), fn () => null] as $end) {
    gives(['bye', Error::class], function () use ($end) {
        $end((new Client('a'))->onText(function ($text, $from) use (&$heard) {
            $heard = [$text, attempt(fn () => $from->name())];
        }));
        return $heard;
    });
}
gives(null, function () {
    $client = new Client('a');
    $client->onText(function () use ($client, &$heard) { $heard = true; });
    unset($client);
    gc_collect_cycles();
    return $heard;
});

// One that drops its last reference in a callback outlives C's call, but not the next.
notes('sent to a, client a, done, hub', function () {
    $hub = new Hub;
    $hub->add((new Client('a'))->onText(fn ($text, $from) => $text === 'leave' ? $hub->remove($from) : 0));
    $hub->broadcast('leave');
    rust\note('done');
});

// A loan and a view have the slots and the C state of the handle that owns their pointer.
gives(5, function () {
    ($hub = new Hub)->add($client = new Client('a'));
    $hub->lend(function ($lent) { $lent->onText(fn () => 5); });
    return $client->send('now');
});
gives([2, 'abab', true], function () {
    $config = (new Config)->setName(fresh('abab'));
    $config->onChange(function ($changed) use (&$last) { $last = $changed; });
    $config->change();
    $client = new Client('a', $config);
    $config = $last = null;
    $view = $client->config();
    $view->change();
    return [$view->changes(), $view->slot(), $last === $view];
});

// A destructor that the collector runs must not get a handle that it has already condemned.
gives(true, function () {
    $client = new Client('a');
    $client->onText(function ($text, $from) use ($client) { $GLOBALS['saved'] = $from; });
    $first = new class {
        public $cycle;
        function __destruct() {
            $second = new class {
                public $cycle;
                function __destruct() { post\to_last('late'); }
            };
            $second->cycle = $second;
        }
    };
    $first->cycle = $first;
    unset($client, $first);
    gc_collect_cycles();
    gc_collect_cycles();
    $name = ($GLOBALS['saved'] ?? null)?->name() ?? 'a';
    $GLOBALS['saved'] = null;
    return $name === 'a';
});
?>
done
--EXPECT--
done
