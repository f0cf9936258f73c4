// A floor does a job with no PHP in it. For each line on its input, it runs a round and prints "NANOSECONDS CHECKSUM".
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

#define CHECK(condition) ((condition) ? (void) 0 : die(#condition))

static inline void die(const char *condition) {
    fprintf(stderr, "error: a floor expected %s\n", condition);
    exit(1);
}

static inline bool is_round_wanted(void) {
    CHECK(fflush(stdout) == 0);
    return getchar() == '\n';
}

// The same clock as the other sides'.
static inline long long now(void) {
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    long long seconds = usage.ru_utime.tv_sec + usage.ru_stime.tv_sec;
    return 1000 * (1000000 * seconds + usage.ru_utime.tv_usec + usage.ru_stime.tv_usec);
}

// Under callgrind, this call ends a dump.
static inline void mark(void) {
    double load;
    if (getenv("BENCH_MARKS")) getloadavg(&load, 1);
}

static inline long long start(void) {
    mark();
    return now();
}

// The caller prints the rest of the line.
static inline void stop(long long started) {
    long long elapsed = now() - started;
    mark();
    printf("%lld ", elapsed);
}

static inline char *read_file(const char *path, size_t *size) {
    FILE *file = fopen(path, "rb");
    CHECK(file && fseek(file, 0, SEEK_END) == 0);
    *size = ftell(file);
    rewind(file);
    char *bytes = malloc(*size);
    CHECK(bytes && fread(bytes, 1, *size, file) == *size);
    fclose(file);
    return bytes;
}

static inline size_t smaller(size_t a, size_t b) { return a < b ? a : b; }
