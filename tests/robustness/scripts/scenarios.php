<?php
// Every way to end a request, at every stage of a call. faults.rs knows what each must print.

use shown\Shelf;
use state\Line;
use work\Pool;

require_once __DIR__ . '/tools.php';

function faults(): array
{
    $faults = [
        'one large allocation' => fn () => str_repeat('x', 64 << 20),
        'many small allocations' => function () {
            for ($size = 2000;;) $GLOBALS['ballast'][] = str_repeat('x', $size);
        },
        'timeout' => function () {
            set_time_limit(1);
            for (tally\hurry();;);
        },
        'exit' => fn () => exit('Exiting'),
        'fatal error' => fn () => eval('class Text {}'),
        'exception' => fn () => throw new Exception('on purpose'),
        'throwing error handler' => function () {
            set_error_handler(fn () => throw new ErrorException('from the handler'));
            trigger_error('unhandled');
        },
    ];
    unset($faults[getenv('LEAVE_OUT')]);
    return $faults;
}

function stages(): array
{
    $handling = function (Closure $fault, Closure $call) {
        set_error_handler(fn () => $fault());
        $call();
    };
    return [
        'an argument' => fn ($fault) => any\split(new Text($fault)),
        'an argument of a method' => fn ($fault) => Pool::make('parent')->child(new Text($fault)),
        'a deprecated argument' => fn ($fault) => $handling($fault, fn () => any\reverse(null)),
        'a field' => fn ($fault) => work\visit(['where' => Pool::make('visited'), 'who' => new Text($fault)]),
        'an element' => fn ($fault) => any\joined([1.5, fresh('two'), new Text($fault)]),
        'an element for Rust' => fn ($fault) => any\shout([1.5, fresh('two'), new Text($fault)]),
        'a callback' => fn ($fault) => any\sum($fault),
        'a nested callback' => fn ($fault) => any\sum(fn () => any\sum(fn () => work\lend($fault))),
        'a callback in a Fiber' => fn ($fault) => (new Fiber(fn () => any\sum($fault)))->start(),
        'a callback under a built-in' => fn ($fault) => any\sum(fn () => array_map($fault, [1])),
        'the result of a callback' => fn ($fault) => $handling($fault, fn () => any\sum(fn () => 1.5)),
        'the destructor of a result' => fn ($fault) => work\lend(fn () => new OnDestruct($fault)),
        'a set' => function ($fault) {
            $tail = new OnDestruct($fault);
            any\split('headtail', $tail);
        },
        'a kept callback' => fn ($fault) => listening($fault)->emit('now'),
        'a kept callback in a free' => function ($fault) {
            $pool = listening(fn ($event) => $event === 'freeing' ? $fault() : 0);
            work\broadcast_in_free('freeing');
        },
        'a kept callback in a take' => fn ($fault) => listening($fault)->close(),
        'a kept callback that drops its owner' => function ($fault) {
            $pool = listening(function ($event) use (&$pool, $fault) {
                $pool = null;
                $fault();
            });
            work\broadcast_in_free('freeing');
        },
        'a kept callback of a dropped handle' => function ($fault) {
            listening($fault);
        },
        'a kept callback of a dropped parent' => function ($fault) {
            listening($fault)->child('child', Pool::make('other parent'));
        },
        'a kept callback of the parent of a taken handle' => fn ($fault) => listening($fault)->child('child')->close(),
        'a kept callback at shutdown' => function ($fault) {
            $GLOBALS['pool'] = listening($fault);
            exit;
        },
        'a destructor that a parent kept' => function ($fault) {
            $keeping = fn ($kept) => listening(fn () => $kept ? 0 : 1);
            Pool::make('first parent')->child('child', $keeping(new OnDestruct($fault)));
        },
        'a destructor in the collector' => function ($fault) {
            $cycle = (object) ['fault' => new OnDestruct($fault), 'child' => Pool::make('parent')->child('child')];
            $cycle->pool = listening(fn () => $cycle ? 0 : 1);
            $cycle = null;
            gc_collect_cycles();
        },
        ...ordered_stages($handling),
        ...object_stages(),
        ...class_stages(),
    ];
}

function class_stages(): array
{
    return [
        'a hook' => fn ($fault) => (new Shelf($fault))->heard,
        'a hook under get_object_vars' => fn ($fault) => get_object_vars(new Shelf($fault)),
        'a hook under json_encode' => fn ($fault) => json_encode([new Shelf($fault)]),
        'the value for a property' => fn ($fault) => [$shelf = new Shelf, $shelf->name = new Text($fault)],
        'a count' => fn ($fault) => count(new Shelf($fault)),
        'an offset' => fn ($fault) => (new Shelf($fault))[fresh('key')] ?? 0,
        'the value for an offset' => fn ($fault) => [$shelf = new Shelf, $shelf[0] = new Text($fault)],
        'a loop over an object' => fn ($fault) => [...new Shelf($fault)],
        'a member of a union' => fn ($fault) => shown\either(new Text($fault)),
        'a stream that is read' => fn ($fault) => shown\copy(Acting::open($fault), fopen('php://memory', 'w')),
        'a stream that is written' => fn ($fault) => shown\copy(fopen('data:,text', 'r'), Acting::open($fault)),
    ];
}

function object_stages(): array
{
    $keeping = function (Closure $fault): Line {
        ($kept = new Line('kept'))->onFree($fault);
        ($keeper = new Line('keeper'))->keep($kept);
        return $keeper;
    };
    return [
        'a constructor' => fn ($fault) => new Line('new', fn ($line) => $line->keep(new Line('kept')) ?? $fault()),
        'a clone' => fn ($fault) => clone (new Line('old'))->listen(fn ($event) => $event === 'cloned' ? $fault() : 0),
        'a callable in a slot' => fn ($fault) => (new Line('heard'))->listen(fn ($event, $line) => $line->listen(null) && $fault())->emit('now'),
        'the old value of a slot' => fn ($fault) => ($line = new Line('holder'))->hold(new OnDestruct($fault)) ?? $line->hold(null),
        'the old value of a request slot' => fn ($fault) => state\remember(new OnDestruct($fault)) ?? state\remember(new Line('new')),
        'a free of several steps' => fn ($fault) => (new Line('freed'))->onFree($fault),
        'the free of a kept handle' => fn ($fault) => (bool) $keeping($fault),
        'the free of what a taken handle kept' => fn ($fault) => $keeping($fault)->close(),
        'a call before a take' => fn ($fault) => (new Line('taken'))->listen($fault)->close(),
        'a script with a cycle through slots' => function ($fault) {
            ($keeper = new Line('keeper'))->keep($kept = new Line('kept'));
            $kept->hold([$keeper]);
            state\remember($kept);
            // Only a debug PHP collects the cycles that are left at the end. This has the others free them wholesale.
            PHP_DEBUG || @ini_set('report_memleaks', '0');
            $fault();
        },
    ];
}

function ordered_stages(Closure $handling): array
{
    $suspended = function (int $at = 9, ?Closure $fault = null): Iterator {
        $names = steps\names(Pool::make('parent')->child('named'), $at, $fault);
        $names->next();
        return $names;
    };
    $stages = [
        'an element of a foreach' => fn ($fault) => steps\run(-1, $fault, ['one', new Text($fault)]),
        'a warning in a foreach' => fn ($fault) => $handling($fault, fn () => steps\run(-1, $fault, ['one', null])),
        'a running generator' => fn ($fault) => $suspended(1, $fault),
        'the cleanup of a finished generator' => fn ($fault) => [...steps\names(Pool::make('named'), -1, $fault)],
        'the cleanup of a dropped generator' => function ($fault) use ($suspended) {
            $suspended(-1, $fault);
        },
        'the loop over a generator' => function ($fault) {
            foreach (steps\names(Pool::make('named')) as $name) $fault();
        },
        'a script with a suspended generator' => function ($fault) use ($suspended) {
            $GLOBALS['names'] = $suspended();
            $fault();
        },
        'a Fiber with a suspended generator' => function ($fault) use ($suspended) {
            $GLOBALS['fiber'] = new Fiber(fn () => [$suspended(), Fiber::suspend()]);
            $GLOBALS['fiber']->start();
            $fault();
        },
    ];
    for ($at = 0; $at < steps\COUNT; $at++) {
        $stages["step $at of an ordered body"] = fn ($fault) => steps\run($at, $fault, ['one', 2]);
    }
    return $stages;
}

function scenario_count(): int
{
    return count(faults()) * count(stages());
}

/** What earlier requests left behind, and whether calls still work. */
function health(): string
{
    $left = sprintf('%d live, %d frames, %d start', tally\live(), tally\frames(), tally\starts());
    $fiber = new Fiber(fn () => Fiber::suspend(listening(fn ($event) => strlen($event))->emit('four')));
    return "$left, " . any\sum(fn ($index) => $index + 20) . ', ' . $fiber->start();
}

function run_scenario(int $number): void
{
    [$faults, $stages] = [faults(), stages()];
    $fault = array_keys($faults)[$number % count($faults)];
    $stage = array_keys($stages)[intdiv($number, count($faults)) % count($stages)];
    echo "$fault in $stage\n";
    $bystander = Pool::make('bystander')->child('child')->view();
    $stages[$stage]($faults[$fault]);
    echo "Survived\n";
}
