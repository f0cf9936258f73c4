#include "xml.h"
#include <libxml/parser.h>

// As in ext/xml without namespaces, this is a push parser with the handlers of SAX 1.
static void parse(tally *counts, const char *text, size_t size, size_t piece) {
    xmlSAXHandler handlers = {
        .startElement = (startElementSAXFunc) on_start,
        .endElement = (endElementSAXFunc) on_end,
        .characters = (charactersSAXFunc) on_text,
        .initialized = 1,
    };
    xmlParserCtxtPtr parser = xmlCreatePushParserCtxt(&handlers, counts, NULL, 0, NULL);
    CHECK(parser && xmlCtxtUseOptions(parser, XML_PARSE_OLDSAX | XML_PARSE_NOENT) == 0);
    for (size_t at = 0; at < size; at += piece) {
        CHECK(xmlParseChunk(parser, text + at, smaller(piece, size - at), false) == 0);
    }
    CHECK(xmlParseChunk(parser, "", 0, true) == 0);
    xmlFreeParserCtxt(parser);
}
