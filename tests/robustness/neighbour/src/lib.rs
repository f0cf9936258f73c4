//! A second extension over the C library of `stress`, with some of the same names inside.

psi::psi! {
    lib "tally";

    typedef struct pool pool;
    const char *pool_name(const pool *self);
    int pool_broadcast(const char *event);
    char *work_sum(int count, int (*step)(int index));
    void tally_free(void *memory);

    const int work::ANSWER = 42;

    function neighbour::name(object $pool): string => pool_name($pool);
    function neighbour::broadcast(string $event): int => pool_broadcast($event);
    function neighbour::sum(callable $step): string {
        return work_sum(2, $step);
        free tally_free(work_sum);
    }
}

psi::module!();
