//! Bindings to put under stress, over the C library in `tally`.

mod classes;
mod nodes;
mod objects;
mod ordered;

psi::psi! {
    lib "tally";
    #include "tally/tally.h"

    startup tally_start();
    shutdown tally_stop();

    function tally::starts(): int => tally_starts();
    function tally::live(): int => tally_live();
    function tally::frames(): int => tally_frames();
    function tally::next(): int => tally_next();
    function tally::heap(): int => tally_heap();
    function tally::hurry(): void => tally_hurry();
}

psi::psi! {
    lib "tally";
    #include "tally/pool.h"
    #include "tally/tally.h"
    #include "tally/work.h"

    const int work::ANSWER = 6 * 7;
    exception work::Failure;

    class work::Pool for pool * {
        free pool_close;

        static function make(string $name): self => pool_new($name, NULL, NULL);
        function child(string $name, ?self $other = NULL): self {
            return pool_new($name, $this, $other) as to_object(pool_new, $this, $other);
        }
        function view(): self { return pool_itself($this) as to_view(pool_itself, $this); }
        function classless(): object { return pool_itself($this) as to_object(pool_itself, $this); }
        function name(): string => pool_name($this);
        function nameTwice(string &$once, string &$again): void => pool_name_twice($this, &$once, &$again);
        function rename(string $name): void => pool_rename($this, $name);
        function close(): void => pool_close(take($this));

        function listen(callable $fn): void {
            let listener = callback(user, event) via user as intval($fn(to_string(event))) else -1;
            return pool_listen($this, listener, keep($fn, $this));
        }
        function emit(string $event): int => pool_emit($this, $event);
    }

    class work::Ring for ring * {
        function next(): self { return ring_next($this) as to_view(ring_next, $this); }
        function value(): int => ring_value($this);
    }

    function work::set_farewell(object $pool, string $text): void => pool_set_farewell($pool, keep($text, $pool));
    function work::visit(array $visit): string {
        let visit = arrval($visit, objval($where), strval($who));
        return to_string(pool_visit);
    }
    function work::broadcast_in_free(string $text): string {
        return tally_copy($text);
        free pool_broadcast_and_free(tally_copy);
    }
    function work::fail(string $message): void {
        return tally_copy($message) as void(tally_copy);
        throw work::Failure(tally_copy) if tally_copy != NULL;
        free tally_free(tally_copy);
    }
    function work::filled(int $size): string {
        return work_filled($size);
        free tally_free(work_filled);
    }
    function work::name_of_chosen(callable $fn): ?string {
        let choose = callback() as objval($fn());
        return to_string(pool_name_of_chosen);
    }
    function work::add_to(array $numbers, int &$total): void => work_add_to(arrval($numbers), count($numbers), &$total);
    function work::again(): int => work_again();
    function work::lend(callable $borrow): void => work_lend($borrow);

    // What follows is safe with any arguments, and has a model in scripts/models.php.
    function any::add(int $left, int $right = 3): int => work_add($left, $right);
    function any::scale(float $value, bool $negate = false): float => work_scale($value, $negate);
    function any::truth(mixed $value): int => work_add(boolval($value), 0);
    function any::total(array $numbers): int => work_total(arrval($numbers), count($numbers));
    function any::record(array $record): array => work_echo($record);
    function any::twice(int &$number): void => work_double(&$number);
    function any::name(work::Pool $pool): string => pool_name($pool);
    function any::reverse(string $bytes): string {
        let to = buffer(strlen($bytes));
        return work_reverse(to, $bytes, strlen($bytes)) as to_string(to, strlen($bytes));
    }
    function any::copy(?string $text = NULL): string|false {
        return tally_copy($text);
        free tally_free(tally_copy);
    }
    function any::joined(array $words): string {
        return work_joined(arrval($words), count($words));
        free tally_free(work_joined);
    }
    function any::split(string $text, string &$tail = NULL): string {
        let tail = &NULL;
        return work_split($text, tail);
        set $tail = to_string(*tail);
        free tally_free(work_split), tally_free(*tail);
    }
    function any::sum(callable $step, bool $twice = true): string {
        return work_sum(intval($twice) + 1, $step);
        free tally_free(work_sum);
    }
}

#[psi::psi_impl(function any::shout(array $words, ?int $most = NULL): array)]
fn shout(words: Vec<String>, most: Option<u8>) -> Vec<String> {
    words.iter().take(most.map_or(usize::MAX, usize::from)).map(|word| format!("{word}!")).collect()
}

psi::module!();
