psi::psi! {
    include ext_psi "posix", "libraries";
    include ext_psi "lenient", "empty";
    include ext_psi "apart";
    include ext_psi "empty";

    // The same impls as some in `lenient`, beside it and without its leniencies.
    #include <stdlib.h>
    #include <string.h>
    struct point { int x; int y; };
    static inline unsigned char same_byte(unsigned char n) { return n; }
    static inline unsigned long long all_ones(void) { return ~0ULL; }
    static inline const char *no_text(void) { return 0; }
    static inline int across(const struct point *point) { return point->x; }
    #define STRICT_MACRO 1
    #if defined _GNU_SOURCE || defined _FILE_OFFSET_BITS || defined LENIENT_MACRO
    const bool strict::SEES_THE_DIALECT = true;
    #else
    const bool strict::SEES_THE_DIALECT = false;
    #endif

    // Macros that tell their place leave the C around them as it is.
    #define VERSION 5
    static inline int first_version(void) { return VERSION; }
    #undef VERSION
    #define VERSION (1000 + __LINE__)
    static inline int at(int n, int line) { return n + line; }
    #define at(n) at(n, __LINE__)
    #define COLOURS(X) X(RED) X(GREEN) X(BLUE)
    #define COLOUR(name) name = __COUNTER__,
    enum { COLOURS(COLOUR) };
    const int strict::SPREAD = BLUE - RED;
    const int strict::VERSION = VERSION - __LINE__;
    const string strict::FILE = __FILE__;
    function strict::first_version(): int => first_version();

    function strict::byte(int $n): int { let n = intval($n); return same_byte(n) as to_int(same_byte); }
    function strict::all_ones(): int { return all_ones() as to_int(all_ones); }
    function strict::no_text(): string { return no_text() as to_string(no_text); }
    function strict::length(string $text): int { let text = strval($text); return strlen(text) as to_int(strlen); }
    function strict::across(array $point): int {
        let point = &arrval($point, intval($x));
        return across(point) as to_int(across);
    }
}
psi::module!();
