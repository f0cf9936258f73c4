//! yard.h bound with psi.

psi::psi! {
    lib "yard";
    #include "../yard/yard.h"

    function yard::noop(): void => yard_noop();
    function yard::add(int $a, int $b): int => yard_add($a, $b);
    function yard::scale(float $value, float $factor): float => yard_scale($value, $factor);
    function yard::peek(string $data): int => yard_peek($data, strlen($data));
    function yard::name(int $code): string => yard_name($code);
    function yard::divide(int $a, int $b, int &$remainder): int => yard_divide($a, $b, &$remainder);
    function yard::copy(string $text, string &$copy): int {
        let copy = &NULL;
        return yard_copy($text, copy);
        set $copy = to_string(*copy);
        free yard_release(*copy);
    }

    function yard::fill(int $size): string {
        let out = buffer($size);
        return yard_fill(out, $size) as to_string(out, yard_fill);
    }
    function yard::make_box(int $side): array => yard_make_box($side);
    function yard::area(array $box): int => yard_area($box);
    function yard::sum(array $values): int => yard_sum($values, count($values));

    class yard::Counter for yard_counter * { free yard_counter_free; }
    function yard::counter_new(): yard::Counter => yard_counter_new();
    function yard::counter_add(yard::Counter $counter, int $step): int => yard_counter_add($counter, $step);
    function yard::each(int $count, callable $visit): int => yard_each($count, $visit);
}

// The same calls as ordered bodies.
psi::psi! {
    lib "yard";
    #include "../yard/yard.h"

    function ordered::noop(): void do { yard_noop(); }
    function ordered::add(int $a, int $b): int do { return yard_add($a, $b); }
    function ordered::scale(float $value, float $factor): float do { return yard_scale($value, $factor); }
    function ordered::peek(string $data): int do { return yard_peek($data, strlen($data)); }
    function ordered::name(int $code): string do { return yard_name($code); }
    function ordered::divide(int $a, int $b, int &$remainder): int do { return yard_divide($a, $b, &$remainder); }
    function ordered::copy(string $text, string &$copy): int do {
        char *copy;
        let status = yard_copy($text, &copy);
        defer yard_release(copy);
        $copy = to_string(copy);
        return status;
    }

    function ordered::fill(int $size): string do {
        let out = buffer($size);
        let size = yard_fill(out, $size);
        return to_string(out, size);
    }
    function ordered::make_box(int $side): array do { return yard_make_box($side); }
    function ordered::area(array $box): int do { return yard_area($box); }
    function ordered::sum(array $values): int do { return yard_sum($values, count($values)); }

    function ordered::counter_new(): yard::Counter => yard_counter_new();
    function ordered::counter_add(yard::Counter $counter, int $step): int do { return yard_counter_add($counter, $step); }
    function ordered::each(int $count, callable $visit): int do { return yard_each($count, $visit); }
}

psi::module!();
