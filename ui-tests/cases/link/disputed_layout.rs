psi::psi! {
    struct point {
        #ifdef __clang__
        long x;
        #else
        int x;
        #endif
    };
    static inline struct point origin(void) { return (struct point){0}; }

    function origin(): array => origin();
}

fn main() {}
