--TEST--
A variable is passed as it is before the later arguments change it, however the function is named
--FILE--
<?php
namespace {
    require __DIR__ . '/../checks.inc';

    function bump(int &$number): int
    {
        return ++$number;
    }

    gives(1534, fn ($i = 1, $row = [4, 5]) => engine\digits($i, $row[$i++]));
    gives(1234, fn ($i = 1) => \ENGINE\Digits($i, ++$i));
    gives(1134, fn ($i = 1) => engine\digits($i, $i, $i = 3));
    gives(2234, fn ($i = 1) => engine\digits(bump($i), $i, bump($i)));
    gives(1234, fn ($i = 1) => engine\digits($i, b: ++$i));
    gives(12, fn ($i = 1) => global_digits($i, ++$i));
    gives(12, fn () => (new class {
        public function run(int $i = 1): int
        {
            return global_digits($i, ++$i);
        }
    })->run());
    gives(12, fn () => eval('$i = 1; return global_digits($i, ++$i);'));
    gives(0, function () {
        $text = fresh('abc');
        return engine\compare($text, [$text, $text = null][0]);
    });
    gives(1534, function () {
        $suspended = (fn ($i) => engine\digits($i, [yield, $i = 9][0]))(1);
        $suspended->send(5);
        return $suspended->getReturn();
    });
    gives([234, 'Undefined variable $none'], fn () => array_slice(with_warnings(fn ($i = 1) => engine\digits($none, ++$i)), 0, 2));
}

namespace engine {
    \gives(1234, fn ($i = 1) => digits($i, ++$i));
    \gives(1234, fn ($i = 1) => namespace\digits($i, ++$i));
    \gives(1234, fn ($i = 1) => digits(...)($i, ++$i));
    // PHP's own functions are still found from here.
    \gives(3, fn () => \count(array_fill(0, 3, 0)));
}

namespace importing {
    use engine as motor;
    use function engine\digits;
    use function engine\{digits as grouped};
    use engine\{function digits as mixed_group, const digits};

    \gives(1234, fn ($i = 1) => motor\digits($i, ++$i));
    \gives(1234, fn ($i = 1) => digits($i, ++$i));
    \gives(1234, fn ($i = 1) => grouped($i, ++$i));
    \gives(1234, fn ($i = 1) => mixed_group($i, ++$i));
    \gives(12, fn ($i = 1) => global_digits($i, ++$i));
}

// Functions that only look like the extension's get their references.
namespace shadowing {
    \gives(2, fn ($i = 1) => global_digits($i, ++$i));
    \gives(2, fn ($i = 1) => digits($i, ++$i));
    \gives(2, fn ($i = 1) => engine\digits($i, ++$i));

    function global_digits(int &$first, int $second): int
    {
        return $first;
    }

    function digits(int &$first, int $second): int
    {
        return $first;
    }
}

namespace shadowing\engine {
    function digits(int &$first, int $second): int
    {
        return $first;
    }
}

namespace engine {
    use function shadowing\digits;

    \gives(2, fn ($i = 1) => digits($i, ++$i));
    echo 'done';
}
--EXPECT--
done
