--TEST--
Slots hold PHP values, and keep what C has of them
--FILE--
<?php
require __DIR__ . '/../checks.inc';

use post\{Client, Config, Hub, Misuse, Summer};

gives([null, true], fn () => [($config = new Config)->slot(), $config->setName('a') === $config]);
throws(TypeError::class, '$this->title must be of type string, null given', fn () => (new Config)->titleSlot());
gives('abab', fn () => [$config = (new Config)->setName(fresh('abab')), fresh('XXXX')][0]->name());
gives(null, fn () => (new Config)->setName(fresh('abab'))->setName(null)->name());
gives(['#bab', 'abab'], fn () => [($config = new Config)->setScratch(fresh('abab')) ?? $config->name(), $config->slot()]);
gives('zażółć', fn () => ($config = new Config)->setTitle(fresh('zażółć')) ?? $config->title());
gives([103, 2, "\2"], function () {
    ($summer = new Summer)->queue(fresh("\1\2"));
    return [$summer->run(), $summer->byte(1), $summer->rest(1)];
});
throws(ValueError::class, 'must be between 0 and 2', fn () => ($summer = new Summer)->queue('ab') ?? $summer->byte(3));
throws(Error::class, '$this is closed', fn () => ($config = new Config)->close() ?? $config->onChange(null));
throws(Error::class, '$this is closed', fn () => ($config = new Config)->close() ?? $config->changes());

throws(Error::class, '$this->title has not been assigned', fn () => (new Config)->useTitle());

// A call that fails after assigning has not told C, which still points to the old value.
gives('abab', function () {
    ($config = new Config)->setShortName(fresh('abab'));
    [attempt(fn () => $config->setShortName(fresh('too long'))), attempt(fn () => $config->setShortName(fresh('longer'))), fresh('XXXX')];
    return $config->name();
});

// C reads the old name after the handler has replaced it.
foreach (['setName', 'setNameDirectly', 'setScratch', 'extendName'] as $replace) {
    foreach (['setName' => 'the old', 'setNameDirectly' => 'the old', 'setScratch' => '#he old'] as $set => $old) {
        gives($old, function () use ($set, $replace) {
            ($config = new Config)->$set(fresh('the old'));
            $config->onChange(fn ($config) => [$config->$replace(str_repeat('new', 99)), $config->setName(null), fresh('XXXXXXX')]);
            return $config->change();
        });
    }
}

// A callable goes once it is not running.
gives(['running', 'destructed', 'returned'], function () {
    $events = new ArrayObject;
    $client = new Client('a');
    $client->onText(new class ($events) {
        function __construct(public ArrayObject $events) {}
        function __destruct() { $this->events[] = 'destructed'; }
        function __invoke($text, $client) {
            $client->onText(null);
            $this->events[] = 'running';
        }
    });
    $client->send('now');
    return [...$events, 'returned'];
});
gives(7, fn () => (new class {
    private function hear() { return 7; }
    function client() { return (new Client('a'))->onText([$this, 'hear']); }
})->client()->send('now'));
gives([-1, 2], fn () => [($client = new Client('a'))->send('nobody'), $client->onText(fn ($text) => strlen($text))->ask('ab')]);
throws(Error::class, '$this->onText is null, and cannot be called', fn () => (new Client('a'))->ask('nobody'));
notes('client a', fn () => ($client = new Client('a'))->onText(fn () => $client ? 0 : 1));

// A handle in a slot is kept.
throws(Error::class, 'is kept', fn () => ($hub = new Hub)->favour($client = new Client('a')) ?? $client->close());
notes('client a, hub', fn () => [($hub = new Hub)->favour($client = new Client('a')), $hub->favour(null), $client->close()]);
notes('hub, client a', fn () => [($hub = new Hub)->favour($client = new Client('a')), $client->onText(fn () => $hub ? 0 : 1)]);
gives('abc', fn () => ($client = new Client('a'))->spare((new Config)->setName('abc')) ?? $client->spareName());
throws(Error::class, 'is kept', fn () => ($any = new Misuse)->swap($config = new Config) ?? $config->close());
throws(Error::class, 'cycle', fn () => ($any = new Misuse)->swap($any));
gives([null, [1], 2.5], fn () => [($any = new Misuse)->swap([1]), $any->swap(2.5), $any->swap(null)]);

gives([6, 3, 3, 2], fn () => (new Misuse)->grow(3));
echo (new Misuse)->grow(memory_get_usage() ? 1_000_000 : 1000)[0] % 1000, "\n";
[$config, $client, $hub, $any] = [new Config, new Client('a'), new Hub, new Misuse];
stays_flat(1_000_000, fn ($time) => $config->setName("name $time"));
stays_flat(1_000_000, fn ($time) => $client->onText(fn () => $time));
stays_flat(50_000, fn ($time) => $config->setScratch("name $time"));
stays_flat(50_000, fn () => $hub->favour(new Client('b')));
stays_flat(2, fn ($time) => $any->churn($time && memory_get_usage() ? 1_000_000 : 10));
$client->onText(fn () => stays_flat(50_000, fn ($time) => $client->onText(fn () => $time)))->send('within one call');

// Those of the request.
gives([3, ['one'], -1, ['two'], Error::class], function () {
    post\set_logger('strlen');
    $seen = [post\say('one'), post\said()];
    post\set_logger(null);
    return [...$seen, post\say('two'), post\said(), attempt(fn () => post\log('three'))];
});
throws(LogicException::class, 'in the logger', fn () => post\set_logger(fn () => throw new LogicException('in the logger')) ?? [attempt(fn () => post\said()), post\say('one')]);
gives(4, fn () => post\count_letters() ?? post\say('four'));
gives(['abab', 'mine'], fn () => post\set_prefix(fresh('abab')) ?? [post\prefix(), post\hidden('mine')]);
gives('abab', fn () => post\set_prefix(fresh('abab')) ?? post\prefix_after(fn () => [post\set_prefix('XXXX'), post\set_prefix(null)]));
stays_flat(50_000, fn ($time) => post\set_prefix("prefix $time"));

// A callable in a cycle, which replaces itself and lets the collector run, is collected afterwards.
gives(null, function () {
    $client = new post\Client('a');
    $handler = new class($client) {
        public object $cycle;

        public function __construct(private ?object $client)
        {
            $this->cycle = $this;
        }

        public function __invoke(): int
        {
            $this->client->onText(null);
            return gc_collect_cycles();
        }
    };
    [$watcher, , $handler] = [WeakReference::create($handler), $client->onText($handler), null];
    $client->send('x');
    gc_collect_cycles();
    return $watcher->get();
});

// What a destructor throws as a handle is taken ends the body.
gives([DomainException::class, false], function () {
    $client = new post\Client('a');
    $thrower = new class {
        public function __destruct()
        {
            throw new DomainException();
        }
    };
    $client->onDone(function () use ($thrower) {});
    unset($thrower);
    return [attempt(fn () => post\drop_and_go_on($client)), str_contains(ledger\take(), 'went on')];
});

post\set_logger(fn (string $text) => post\log($text));
echo attempt(fn () => post\log('again')) === Error::class ? '' : "recursion through a slot was not stopped\n";
post\set_logger(null);
?>
done
--EXPECT--
0
done
