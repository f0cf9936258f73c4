//! Hooks, interfaces, enums, vectors and streams.

psi::psi! {
    lib "tally";
    #include "tally/pool.h"
    #include "tally/tally.h"

    enum shown::Mood for int { Calm = 0; Loud = 1; Quiet = 0; }
    class shown::Bytes for unsigned char[];

    class shown::Base for pool * {
        free pool_close;
        const NAME = "base";
        string $name { get => pool_name($this); set => pool_rename($this, $value); }
        int $heard => pool_emit($this, "read");
        shown::Mood $mood => shown::Mood::Loud;
    }
    class shown::Shelf for pool * extends shown::Base implements Countable, ArrayAccess, IteratorAggregate {
        private ?callable $listener;

        function __construct(?callable $listener = NULL) do {
            $this = pool_new("shelf", NULL, NULL);
            $this->listener = $listener;
            pool_listen($this, callback(user, event) via user do { return event[0] == 'c' ? 0 : ($this->listener)(); }, token($this));
        }
        function count(): int => pool_emit($this, "number");
        function offsetExists(mixed $offset): bool => true;
        function offsetGet(mixed $offset): int => pool_emit($this, "get");
        function offsetSet(mixed $offset, mixed $value): void => pool_rename($this, strval($value));
        function offsetUnset(mixed $offset): void do { }
        function getIterator(): Iterator do { yield pool_emit($this, "loop"); }
    }

    function shown::copy(resource $from, resource $to): int do {
        let room = tally_allocate(8);
        defer tally_free(room);
        return stream_write($to, room, stream_read($from, room, 8));
    }
    function shown::either(int|string $value): mixed => $value;
}
