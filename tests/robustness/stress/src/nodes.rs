//! Objects for scripts that get in at the worst moment: in a callback, a conversion, the collector or the shutdown.

psi::psi! {
    lib "tally";
    #include <string.h>
    #include "tally/node.h"
    #include "tally/tally.h"

    class edge::Node for node * {
        free node_free;
        private mixed $held;
        private ?self $peer;
        private ?callable $handler;
        private ?string $text;
        private array $list;

        function __construct(int $id = 0) do { $this = node_new($id); }
        persistent static function shared(int $key): self => node_new(0);
        persistent function sharedChild(): self => node_new(0) as to_object(node_new, $this);
        function child(int $id): self => node_new($id) as to_object(node_new, $this);
        function view(): self => to_view(node_itself($this), $this);
        function part(): edge::Part => to_view(node_part($this), $this);
        function close(): void => node_free(take($this));

        function setData(mixed $value): void => $this->held = $value;
        function data(): mixed => $this->held;
        function setPeer(?self $peer): void do {
            $this->peer = $peer;
            node_link($this, $this->peer);
        }
        function hold(self $other): void do { node_link($this, keep($other, $this)); }
        function drop(self $other): void do { release($other, $this); }
        function setLabel(?string $text, bool $fails = false): void do {
            $this->text = $text;
            if ($fails) throw ValueError("before C has heard of it");
            node_label($this, $this->text);
        }
        function label(): ?string => $this->label;
        function labelLater(string $text): Iterator do {
            $this->text = $text;
            yield 1;
            node_label($this, $this->text);
        }
        function calling(callable $fn): Iterator do { yield $fn(); yield $fn(); }

        function watch(callable $handler): void do {
            $this->handler = $handler;
            node_watch($this, callback(user) via user do { ($this->handler)(); }, token($this));
        }
        function once(): void do { node_once(callback(index) do { ($this->handler)(); }); }
        function onceInShort(): void {
            let step = callback(index) as void(($this->handler)());
            return node_once(step);
        }

        function append(mixed $start, string $more): array do {
            $this->list["key"] = $start;
            $this->list["key"] .= $more;
            return $this->list;
        }
        function send(resource $to): bool {
            pre_assert $this->id >= 0;
            return node_send($this, stream_fd($to)) as to_bool(node_send);
        }
        function sendInOrder(resource $to): bool do { return node_send($this, stream_fd($to)) > 0; }
        function measure(mixed $text): int do {
            $ruler = new edge::Ruler($this, $text);
            return $this->id;
        }
    }

    class edge::Part for struct part * {
        private string $name;

        function rename(string $name): void do {
            $this->name = $name;
            part_set($this, $this->name);
        }
        function twice(): Iterator do {
            const char *text = $this->text;
            yield to_string(text);
            yield to_string(text);
        }
    }

    struct hooks { int count; };
    class edge::Hooks for struct hooks {
        free do {
            defer tally_print("hooks freed");
            tally_free(tally_copy((char *) calloc($this->count + 1, 1)));
            $hook = $this->hook;
            if ($hook != NULL) $hook();
        }
        private mixed $hook;

        /// Its `free` needs `$size` bytes of PHP's memory.
        function __construct(mixed $hook = NULL, int $size = 0) do {
            $this->hook = $hook;
            $this->count = $size;
        }
        mixed $any { set do { $hook = $this->hook; $hook(); } }
    }

    function edge::say(string $line): void => tally_print($line);
    function edge::fire(): void => node_fire();
    function edge::lend(callable $borrow): void => node_lend($borrow);
    function edge::schemes(): array => ["scheme" => 1];
    function edge::at(array $array, mixed $key): mixed do { return $array[$key]; }
    function edge::text(float $number): string do { double real = $number; return format("{}", real); }
    function edge::path(string $path): int => node_measure(pathval($path));
    function edge::descriptor(resource $stream): int => node_send(NULL, stream_fd($stream));
    function edge::descriptors(resource $stream): Iterator do { yield stream_fd($stream); }
    function edge::holding(callable $make): Iterator do {
        $made = $make();
        yield 1;
    }
    function edge::yielding(callable $make): Iterator do {
        yield call($make);
        yield 2;
    }
    function edge::forward(mixed $fn): Iterator do { yield call($fn); }
    private function call(callable $fn): mixed do { return $fn(); }
    function edge::steps(edge::Node $node): Iterator do {
        defer tally_print($node->id > 0 ? "cleaned up" : "too late");
        yield 1;
        yield 2;
    }
}

psi::psi! {
    #include <string.h>

    struct ruler { size_t length; };
    class edge::Ruler for struct ruler {
        function __construct(object $node, string $text) do { $this->length = strlen($text); }
    }
}
