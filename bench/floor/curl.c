// Usage: curl URL TRANSFERS
#include "floor.h"
#include <curl/curl.h>

static char body[1 << 16];
static size_t length;

static size_t on_write(char *bytes, size_t one, size_t size, void *data) {
    CHECK(size <= sizeof body - length);
    memcpy(body + length, bytes, size);
    length += size;
    return size;
}

int main(int argc, char **argv) {
    CHECK(argc == 3 && curl_global_init(CURL_GLOBAL_DEFAULT) == CURLE_OK);
    int transfers = atoi(argv[2]);
    CURL *easy = curl_easy_init();
    CHECK(easy && curl_easy_setopt(easy, CURLOPT_URL, argv[1]) == CURLE_OK);
    CHECK(curl_easy_setopt(easy, CURLOPT_WRITEFUNCTION, on_write) == CURLE_OK);
    while (is_round_wanted()) {
        size_t bytes = 0;
        long long started = start();
        for (int transfer = 0; transfer < transfers; transfer++) {
            length = 0;
            CHECK(curl_easy_perform(easy) == CURLE_OK);
            bytes += length;
        }
        stop(started);
        printf("%zu %.*s\n", bytes, (int) length, body);
    }
    curl_easy_cleanup(easy);
}
