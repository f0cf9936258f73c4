// Usage: zlib FILE PIECE_SIZE LEVEL
#include "floor.h"
#include <zlib.h>

static size_t pack(char *text, size_t size, size_t piece, int level, Bytef *packed, size_t room) {
    z_stream z = {.next_out = packed, .avail_out = room};
    CHECK(deflateInit(&z, level) == Z_OK);
    for (size_t at = 0; at < size; at += piece) {
        z.next_in = (Bytef *) text + at;
        z.avail_in = smaller(piece, size - at);
        CHECK(deflate(&z, Z_NO_FLUSH) == Z_OK);
    }
    CHECK(deflate(&z, Z_FINISH) == Z_STREAM_END);
    // Both extensions get ready for another stream.
    deflateReset(&z);
    deflateEnd(&z);
    return room - z.avail_out;
}

int main(int argc, char **argv) {
    CHECK(argc == 4);
    size_t size, piece = atol(argv[2]);
    int level = atoi(argv[3]);
    char *text = read_file(argv[1], &size);
    size_t room = compressBound(size);
    Bytef *packed = malloc(room);
    CHECK(packed);
    while (is_round_wanted()) {
        long long started = start();
        size_t length = pack(text, size, piece, level, packed, room);
        stop(started);
        printf("%lu\n", crc32(0, packed, length));
    }
}
