--TEST--
PHP code that runs during a call cannot pull its arguments away
--FILE--
<?php
require __DIR__ . '/../checks.inc';

// Each overwrites the only other reference to an argument, and fills the memory that this would free.
function overwrite(mixed &$variable): void
{
    $variable = null;
    $variable = [str_repeat('x', 100), str_repeat('x', 100), range(1, 3)];
}

function running(Closure $effect): Stringable
{
    return new class($effect) {
        public function __construct(private Closure $effect) {}

        public function __toString(): string
        {
            ($this->effect)();
            return str_repeat('a', 100);
        }
    };
}

gives([0, 0], function () {
    $object = running(function () use (&$text) { overwrite($text); });
    $text = fresh(str_repeat('a', 100));
    $first = engine\compare($text, $object);
    $text = fresh(str_repeat('a', 100));
    return [$first, engine\compare($object, $text)];
});

gives(0, function () {
    $text = fresh(str_repeat('a', 100));
    set_error_handler(function () use (&$text) { overwrite($text); });
    $result = engine\compare($text, str_repeat('a', 100), 100.5);
    restore_error_handler();
    return $result;
});

gives([str_repeat('a', 100), str_repeat('a', 100), 'last'], function () {
    $words = [fresh(str_repeat('a', 100)), running(function () use (&$words) { overwrite($words); }), fresh('last')];
    return lists\same_words($words);
});

gives(str_repeat('a', 100) . ' got 1', function () {
    $shelf = library\Shelf::make('oak');
    $shelf->listen(function () use (&$sound) {
        overwrite($sound);
        return 1;
    });
    $sound = fresh(str_repeat('a', 100));
    library\knock_again($sound);
    return ledger\take();
});
?>
done
--EXPECT--
done
