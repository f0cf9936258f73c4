//! Objects with state, and persistent ones.

psi::psi! {
    lib "tally";
    #include <sys/wait.h>
    #include <unistd.h>
    #include "tally/pool.h"
    #include "tally/tally.h"

    class state::Line for pool * {
        free do {
            defer pool_close($this);
            ($this->onFree)();
        }
        private ?callable $listener;
        private ?callable $onFree;
        private mixed $any;

        function __construct(string $name, ?callable $then = NULL) do {
            $this = pool_new($name, NULL, NULL);
            pool_listen($this, callback(user, event) via user as ($this->listener)(to_string(event), $this) else -1, token($this));
            if ($then) $then($this);
        }
        function __clone() do {
            $this = pool_new(pool_name($original), NULL, NULL);
            $this->any = $original->any;
            if ($original->listener) ($original->listener)("cloned", $this);
        }
        function listen(?callable $listener): self do {
            $this->listener = $listener;
            return $this;
        }
        function onFree(callable $handler): void => $this->onFree = $handler;
        function hold(mixed $value): void => $this->any = $value;
        function keep(self $other): void do { pool_itself(keep($other, $this)); }
        function release(self $other): void do { release($other, $this); }
        function emit(string $event): int => pool_emit($this, $event);
        function itself(): self => to_known(pool_itself($this));
        function close(): void do {
            pool_close($this);
            take($this);
        }
    }

    private mixed $remembered;
    function state::remember(mixed $value): void => $remembered = $value;

    /// The parent waits for the child.
    function tally::fork(): int do {
        let child = fork();
        if (child) waitpid(child, NULL, 0);
        return child;
    }

    class state::Shared for pool * {
        free do {
            tally_note(forked() ? "inherited" : "closed", pool_name($this));
            pool_close($this);
        }
        private ?callable $listener;
        private ?string $farewell;
        private ?self $friend;
        private long uses;

        function __construct(string $name) do {
            tally_note("opened", $name);
            $this = pool_new($name, NULL, NULL);
            pool_listen($this, callback(user, event) via user as ($this->listener)(to_string(event)) else -1, token($this));
        }
        persistent static function open(string $name): self => new self($name);
        function use(): int do { return ++$this->uses; }
        function listen(callable $listener): void => $this->listener = $listener;
        function emit(string $event): int => pool_emit($this, $event);
        function befriend(self $other): void => $this->friend = $other;
        function friend(): ?self => $this->friend;
        function setFarewell(string $text): void do {
            $this->farewell = $text;
            pool_set_farewell($this, $this->farewell);
        }
    }
}
