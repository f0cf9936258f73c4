--TEST--
After an exception C gets the else value, PHP is not entered again, and only the frees run
--FILE--
<?php
require __DIR__ . '/../checks.inc';

$second_throws = fn ($index) => $index === 1 ? throw new LogicException('stop') : 5;

notes('got 5, got 5, post_assert, return, free', fn () => calls\noting(2, fn () => 5));
notes('got 5, got -7, got -7, free', fn () => calls\noting(3, $second_throws));
notes('got 5, got 0, got 0', fn () => calls\noting_without_else(3, $second_throws));
notes('got -7, got -7, free', fn () => calls\noting(2, fn () => 'not a number'));

throws(LogicException::class, 'stop', fn () => calls\noting(3, $second_throws));
throws(LogicException::class, 'stop', fn () => calls\sum(2, fn () => calls\sum(2, $second_throws)));
throws(ArgumentCountError::class, 'Too few arguments', fn () => calls\sum(2, fn ($one, $two) => 0));

gives([1, 'untouched'], function () {
    [$count, $status] = [0, 'untouched'];
    try {
        calls\noting(3, function () use (&$count) { throw new Exception((string) ++$count); }, $status);
    } catch (Exception) {
        return [$count, $status];
    }
});

// An exception that is caught inside leaves the outer call alone.
gives(6, fn () => calls\sum(3, fn () => attempt(fn () => calls\sum(2, $second_throws)) === LogicException::class ? 2 : 0));
?>
done
--EXPECT--
done
