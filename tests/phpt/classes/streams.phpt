--TEST--
Streams of any wrapper, which may throw, call back or close streams
--FILE--
<?php
require __DIR__ . '/../checks.inc';

final class Scripted
{
    public static ?Closure $action = null;
    public $context;
    private int $reads = 0;

    function stream_open() { return true; }
    function stream_eof() { return $this->reads > 1; }
    function stream_read() { return (self::$action)() ?? ($this->reads++ ? '' : 'abcd'); }
    function stream_write($bytes) { return (self::$action)() ?? strlen($bytes); }
}
stream_wrapper_register('scripted', Scripted::class);

function scripted(Closure $action)
{
    Scripted::$action = $action;
    return fopen('scripted://', 'r+');
}

function memory(string $bytes = '')
{
    fwrite($stream = fopen('php://memory', 'w+'), $bytes);
    rewind($stream);
    return $stream;
}

// PHP's table of resources grows for a while.
for ($count = 0; $count < 2000; $count++) memory();

gives([7, "a\0b c d"], fn () => [flow\copy(memory("a\0b c d"), $to = memory()), stream_get_contents($to, null, 0)]);
gives(['ab', 'c', 'de'], fn () => [flow\read($from = memory('abcde'), 2, 2), fgetc($from), flow\read($from, 9, 9)]);
gives([2, 0, 'ab'], fn () => [flow\write($to = memory(), 'abc', 2), flow\write($to, '', 0), stream_get_contents($to, null, 0)]);
gives([3, [0x6261, 0x63]], fn () => [flow\fill(memory('abc'), $shorts = new run\Shorts(2), 4), $shorts->toArray()]);
gives(['abcd', 'NOP'], fn () => [flow\pull(memory('abcdef')), flow\pull(fopen('php://filter/read=string.rot13/resource=data:,ABC', 'r'))]);
gives([3, -1], fn () => [fwrite($file = tmpfile(), 'abc') ? flow\size($file) : 0, flow\size()]);

throws(UnexpectedValueException::class, 'there is room for 2', fn () => flow\read(memory('abc'), 2, 3));
throws(UnexpectedValueException::class, 'negative', fn () => flow\read(memory('abc'), 2, -1));
throws(ValueError::class, 'Argument #3 ($count) must be between 0 and 3', fn () => flow\write(memory(), 'abc', 4));
throws(ValueError::class, 'must be between 0 and 4', fn () => flow\fill(memory('abcde'), new run\Shorts(2), 5));
throws(TypeError::class, 'must be of type resource, string given', fn () => flow\pull('file'));
throws(TypeError::class, 'must be an open stream', fn () => flow\pull(stream_context_get_default()));
throws(TypeError::class, 'must be an open stream', fn () => fclose($closed = memory()) ? flow\size($closed) : 0);
throws(ValueError::class, 'has a file descriptor', fn () => flow\size(memory()));
throws(ValueError::class, 'has a file descriptor', fn () => flow\size(scripted(fn () => null)));
throws(RuntimeException::class, 'Argument #1 ($to) could not be written', fn () => @flow\write(fopen(__FILE__, 'r'), 'a', 1));
throws(RuntimeException::class, 'could not be read', fn () => flow\pull(scripted(fn () => false)));
gives(null, fn () => (new ReflectionParameter('flow\pull', 0))->getType());

gives(4, fn () => flow\copy(scripted(fn () => null), memory()));
throws(LogicException::class, 'wrapper', fn () => flow\copy(scripted(fn () => throw new LogicException('wrapper')), memory()));
throws(LogicException::class, 'wrapper', fn () => flow\pull(scripted(fn () => throw new LogicException('wrapper'))));
gives('abcd', fn () => flow\pull(scripted(fn () => flow\pull(memory('inner')) ? null : false)));
throws(FiberError::class, 'Cannot switch', fn () => (new Fiber(fn () => flow\pull(scripted(fn () => Fiber::suspend()))))->start());
throws(Error::class, 'in use', fn () => [$shorts = new run\Shorts(2), flow\fill(scripted(fn () => $shorts[0]), $shorts, 4)]);
throws(TypeError::class, 'Argument #2 ($to) must be an open stream', fn () => [$to = memory(), flow\copy(scripted(fn () => @fclose($to) ? null : false), $to)]);
gives('abcd', function () {
    $own = scripted(function () use (&$own) { @fclose($own); });
    return flow\pull($own);
});
throws(TypeError::class, 'must be an open stream', function () {
    $own = scripted(function () use (&$own) { is_resource($own) && pclose($own); });
    flow\copy($own, memory());
});

gives([2, true, 'abend'], function () {
    $log = new flow\Log($to = memory());
    $seen = [$log->say('ab'), $log->stream() === $to];
    unset($log);
    return [...$seen, stream_get_contents($to, null, 0)];
});
throws(TypeError::class, '$this->to must be an open stream', fn () => [$log = new flow\Log($to = memory()), fclose($to), $log->say('a')]);
$left_for_the_shutdown = [$log = new flow\Log(memory()), $log];
?>
done
--EXPECT--
done
