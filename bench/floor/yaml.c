// Usage: yaml FILE
#include "floor.h"
#include <yaml.h>

static long count_nodes(const char *text, size_t size) {
    yaml_parser_t parser;
    CHECK(yaml_parser_initialize(&parser));
    yaml_parser_set_input_string(&parser, (const unsigned char *) text, size);
    long nodes = 0;
    yaml_event_type_t type;
    do {
        yaml_event_t event;
        CHECK(yaml_parser_parse(&parser, &event));
        type = event.type;
        nodes += type == YAML_SCALAR_EVENT || type == YAML_SEQUENCE_START_EVENT || type == YAML_MAPPING_START_EVENT;
        yaml_event_delete(&event);
    } while (type != YAML_STREAM_END_EVENT);
    yaml_parser_delete(&parser);
    return nodes;
}

int main(int argc, char **argv) {
    CHECK(argc == 2);
    size_t size;
    char *text = read_file(argv[1], &size);
    while (is_round_wanted()) {
        long long started = start();
        long nodes = count_nodes(text, size);
        stop(started);
        printf("%ld\n", nodes);
    }
}
