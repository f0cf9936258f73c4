--TEST--
Statements run in order, and cleanups however their blocks end
--FILE--
<?php
require __DIR__ . '/../checks.inc';

$never = fn () => false;
gives('end', fn () => flow\cleanups(9, $never));
notes('inner, pass 0, pass 1, inner, pass 2, inner, pass 3, outer', fn () => flow\cleanups(9, $never));
notes('inner, pass 0, pass 1, pass 2, outer', fn () => flow\cleanups(2, $never));
gives('at 2', fn () => flow\cleanups(9, fn ($pass) => $pass));
notes('inner, pass 0, outer', fn () => flow\cleanups(9, fn () => true));
notes('inner, undo 0, pass 0, undo, outer', fn () => flow\cleanups(9, fn () => throw new LogicException()));
throws(FiberError::class, '', fn () => (new Fiber(fn () => flow\cleanups(9, fn () => Fiber::suspend())))->start());

// A cleanup goes on to its end, whatever has been thrown.
$throwing = fn (string $message) => fn () => throw new LogicException($message);
notes('after, after', fn () => flow\calling_in_cleanup($throwing('first'), $never));
gives(['last', 'first'], function () use ($throwing) {
    try {
        flow\calling_in_cleanup($throwing('first'), $throwing('last'));
    } catch (LogicException $thrown) {
        return [$thrown->getMessage(), $thrown->getPrevious()->getMessage()];
    }
});
notes('after, after', fn () => flow\calling_in_cleanup($never, $throwing('last')));

gives([5, 5, 23, [11, 0, 6, 0], 2, true], fn () => flow\steps());
gives(255, fn () => flow\narrow(55));
throws(ValueError::class, 'sum += $more must be between 0 and 255', fn () => flow\narrow(56));
gives([3, 6], fn () => [flow\mark(2), flow\mark_now(2)]);
throws(ValueError::class, '($index) must be between 0 and 2', fn () => flow\mark(3));
throws(ValueError::class, 'must be between 0 and 2', fn () => flow\mark_now(-1));
gives([98, 0], fn () => [flow\byte("\0b", 1), flow\byte('ab', 2)]);
throws(ValueError::class, 'must be between 0 and 2', fn () => flow\byte('ab', 3));
gives(0, fn () => flow\zeroed_each_pass());
gives([0, 77, 77], fn () => flow\errno_after(77, fn () => @file('/no/such/file')));

gives(6765, fn () => flow\fibonacci(20));
gives(false, fn () => flow\is_even(101));
throws(Error::class, 'Maximum call stack size', fn () => flow\is_even(PHP_INT_MAX));
throws(Error::class, 'Maximum call stack size', fn () => (new Fiber(fn () => flow\is_even(PHP_INT_MAX)))->start());
gives(['/a/0' => '1', '/a/1/b' => '2.5', '/0' => 'c'], fn () => flow\leaves(['a' => [1, ['b' => 2.5]], 'c']));
throws(Error::class, 'Maximum call stack size', function () {
    $loop = [];
    $loop[] = &$loop;
    ini_set('memory_limit', '-1');
    flow\leaves($loop);
});
gives([11, 1], fn () => flow\copied_struct());
?>
done
--EXPECT--
done
