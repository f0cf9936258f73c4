//! Ordered bodies that hold C's memory at every step. One that is freed twice or never shows in the tally.

psi::psi! {
    lib "tally";
    #include "tally/pool.h"
    #include "tally/tally.h"
    #include "tally/work.h"

    const int steps::COUNT = 11;

    /// Calls `$fault` at the step `$at`.
    function steps::run(int $at, callable $fault, array $texts, array &$all = []): work::Pool do {
        let first = tally_copy("first");
        defer tally_free(first);
        step(0, $at, $fault);
        let made = pool_new("made", NULL, NULL);
        undo pool_close(made);
        step(1, $at, $fault);
        foreach ($texts as $key => $text) {
            let copy = tally_copy($text);
            defer tally_free(copy);
            $all[] = format("{}: {}", $key, copy);
            if ($at == 2) $fault();
            for (int i = 0; i < 2; i++) {
                tally_enter();
                defer tally_leave();
                if (i == 1) step(3, $at, $fault);
            }
        }
        let sum = work_sum(2, callback(index) do {
            let inner = tally_allocate(8);
            defer tally_free(inner);
            step(4, $at, $fault);
            while (index-- > 0) step(5, $at, $fault);
            return 1;
        });
        defer tally_free(sum);
        descend(3, $at, $fault);
        {
            let last = tally_copy(sum);
            defer { step(8, $at, $fault); tally_free(last); }
            step(9, $at, $fault);
        }
        defer if ($at == 10) $fault();
        return to_object(made);
    }

    private function step(int number, long at, callable $fault): void do {
        if (number == at) $fault();
    }

    private function descend(int depth, long at, callable $fault): string do {
        let own = work_filled(depth + 1);
        defer tally_free(own);
        if (depth == 0) step(6, at, $fault);
        $below = depth > 0 ? descend(depth - 1, at, $fault) : "";
        if (depth == 2) step(7, at, $fault);
        return format("{}{}", own, $below);
    }

    /// The fault comes from the loop itself: the time is up, or the memory.
    function steps::endless(bool $grows): void do {
        let own = tally_allocate(8);
        defer tally_free(own);
        $all = [];
        work_sum_freed(callback(index) do {
            if (!$grows) tally_hurry();
            while (true) {
                let inner = tally_copy("a text that is long enough to need memory of its own");
                defer tally_free(inner);
                if ($grows) $all[] = format("{}{}{}{}", inner, inner, inner, inner);
            }
        });
    }
    static inline void work_sum_freed(int (*step)(int)) { tally_free(work_sum(1, step)); }

    /// Calls `$fault` before it yields `$at`, or with -1 as it cleans up.
    function steps::names(work::Pool $pool, int $at = 9, ?callable $fault = NULL): Iterator do {
        let first = tally_copy(pool_name($pool));
        defer tally_free(first);
        defer { if ($at == -1) $fault(); pool_name($pool); }
        for (int i = 0; i < 3; i++) {
            let child = pool_new("child", $pool, NULL);
            defer pool_close(child);
            $name = format("{} {}", first, i);
            if (i == $at) $fault();
            yield $name;
        }
    }
}
