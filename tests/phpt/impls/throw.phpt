--TEST--
A throw has its class, message and code, and the first that applies wins
--FILE--
<?php
require __DIR__ . '/../checks.inc';

function caught(Closure $call): array
{
    try {
        return [$call()];
    } catch (Exception $thrown) {
        return [$thrown::class, $thrown->getMessage(), $thrown->getCode()];
    }
}

gives([10], fn () => caught(fn () => impls\throw_first(10)));
gives([errors\Logic::class, 'small', 9], fn () => caught(fn () => impls\throw_first(9)));
gives([InvalidArgumentException::class, 'negative', 0], fn () => caught(fn () => impls\throw_first(-1)));
gives([errors\Child::class, 'No such file or directory', 2], fn () => caught(fn () => impls\throw_errno(2)));

// The message is read before its memory is freed, and is no format.
gives([errors\Plain::class, '100%s %n', 0], fn () => caught(fn () => impls\throw_copy('100%s %n')));
?>
done
--EXPECT--
done
