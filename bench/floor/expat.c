#include "xml.h"
#include <expat.h>

static void parse(tally *counts, const char *text, size_t size, size_t piece) {
    XML_Parser parser = XML_ParserCreate(NULL);
    CHECK(parser);
    XML_SetUserData(parser, counts);
    XML_SetElementHandler(parser, on_start, on_end);
    XML_SetCharacterDataHandler(parser, on_text);
    for (size_t at = 0; at < size; at += piece) {
        CHECK(XML_Parse(parser, text + at, smaller(piece, size - at), false) == XML_STATUS_OK);
    }
    CHECK(XML_Parse(parser, "", 0, true) == XML_STATUS_OK);
    XML_ParserFree(parser);
}
