//! One function from each way to name a library. The test builds the libraries.

psi::psi! {
    lib "by path/libby_path.so";
    lib "archive/libarchived.a";
    lib "searched";
    lib pkg "packaged";
    #include <packaged.h>
    #include <stdio.h>

    int by_path(void);
    int archived(void);
    int searched(void);

    function linked::by_path(): int => by_path();
    function linked::archived(): int => archived();
    function linked::searched(): int => searched();
    function linked::packaged(): int => packaged(FROM_CFLAGS);
    function linked::variadic(int $value): int => snprintf(NULL, 0, "%ld", $value);
}
psi::module!();
