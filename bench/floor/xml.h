// What the floors of both XML libraries share. Usage: PROGRAM FILE PIECE_SIZE
#include "floor.h"

typedef struct { long starts, attributes, ends, bytes; } tally;

static void parse(tally *counts, const char *text, size_t size, size_t piece);

static void on_start(void *data, const char *name, const char **attributes) {
    tally *counts = data;
    counts->starts++;
    for (; attributes && *attributes; attributes += 2) counts->attributes++;
}

static void on_end(void *data, const char *name) { ((tally *) data)->ends++; }

static void on_text(void *data, const char *text, int length) { ((tally *) data)->bytes += length; }

int main(int argc, char **argv) {
    CHECK(argc == 3);
    size_t size, piece = atol(argv[2]);
    char *text = read_file(argv[1], &size);
    while (is_round_wanted()) {
        tally counts = {0};
        long long started = start();
        parse(&counts, text, size, piece);
        stop(started);
        printf("%ld %ld %ld %ld\n", counts.starts, counts.attributes, counts.ends, counts.bytes);
    }
}
