--TEST--
A value converts once, and no script code runs between a check and its call
--FILE--
<?php
require __DIR__ . '/../checks.inc';

use garden\Garden;

function stringable(Closure $text): Stringable
{
    return new class ($text) implements Stringable {
        public function __construct(private Closure $text) {}

        public function __toString(): string
        {
            return ($this->text)();
        }
    };
}

function growing(): Stringable
{
    $count = 0;
    return stringable(function () use (&$count) {
        return str_repeat('A', $count++ ? 5_000_000 : 3);
    });
}

function garden_of(int $rows): Garden
{
    $garden = Garden::make();
    $garden->resize($rows);
    return $garden;
}

function shrinking(Garden $garden): Stringable
{
    return stringable(fn () => $garden->resize(1) ?? 'weed');
}

gives(3 * 65, fn () => \garden\sum([growing()]));
gives(3 * 65, fn () => \garden\sum_of_one(growing()));
gives(65 + 66, function () {
    $first = 'A';
    return \garden\sum([&$first, stringable(function () use (&$first) {
        $first = str_repeat('A', 5_000_000);
        return 'B';
    })]);
});

throws(ValueError::class, '$row < $this->count', fn () => ($garden = garden_of(9000))->put(8999, shrinking($garden)));
throws(ValueError::class, '<= $this->count', fn () => ($garden = garden_of(9000))->putAll(8998, ['a', shrinking($garden)]));
gives('weed', function () {
    $garden = garden_of(9000);
    $garden->put(0, shrinking($garden));
    return $garden->row(0);
});

// An error handler is script code too.
gives(ValueError::class, function () {
    $garden = garden_of(9000);
    set_error_handler(fn () => $garden->resize(1));
    $thrown = attempt(fn () => $garden->put(8999, []));
    restore_error_handler();
    return $thrown;
});

// Only C can say whether this one converts at all.
gives('rose', fn () => [$garden = garden_of(2), $garden->putLast(stringable(fn () => 'rose')), $garden->row(1)][2]);
throws(Error::class, 'cannot use this extension', fn () => ($garden = garden_of(9000))->putLast(shrinking($garden)));
throws(Error::class, 'cannot use this extension', function () {
    $garden = garden_of(1);
    $garden->putLast(stringable(fn () => [$garden->renew(), 'weed'][1]));
});

// Converting early does not get past a pre_assert.
throws(ValueError::class, 'is_string($text)', fn () => garden_of(1)->putText(1, new stdClass()));
throws(ValueError::class, 'strcmp', fn () => garden_of(1)->putText(0, 'rose'));
?>
done
--EXPECT--
done
