<?php
/**
 * @param list<string> $pieces
 * @return list<int>
 */
function parse_with_psi(array $pieces): array
{
    $starts = $pairs = $ends = $bytes = 0;
    $parser = (new expat\Parser())
        ->onStart(static function (string $name, array $attributes) use (&$starts, &$pairs): void {
            $starts++;
            $pairs += count($attributes);
        })
        ->onEnd(static function (string $name) use (&$ends): void {
            $ends++;
        })
        ->onText(static function (string $text) use (&$bytes): void {
            $bytes += strlen($text);
        });
    foreach ($pieces as $piece) {
        $parser->feed($piece);
    }
    $parser->finish();
    return [$starts, $pairs, $ends, $bytes];
}

/**
 * @param list<string> $pieces
 * @return list<int>
 */
function parse_with_own(array $pieces): array
{
    $starts = $pairs = $ends = $bytes = 0;
    $parser = xml_parser_create();
    xml_parser_set_option($parser, XML_OPTION_CASE_FOLDING, 0);
    xml_set_element_handler(
        $parser,
        static function (object $parser, string $name, array $attributes) use (&$starts, &$pairs): void {
            $starts++;
            $pairs += count($attributes);
        },
        static function (object $parser, string $name) use (&$ends): void {
            $ends++;
        },
    );
    xml_set_character_data_handler($parser, static function (object $parser, string $text) use (&$bytes): void {
        $bytes += strlen($text);
    });
    foreach ($pieces as $piece) {
        xml_parse($parser, $piece) or fail('malformed XML');
    }
    xml_parse($parser, '', true) or fail('malformed XML');
    return [$starts, $pairs, $ends, $bytes];
}

/**
 * @param list<string> $pieces
 * @return list<int>
 */
function parse_with_ffi(array $pieces): array
{
    static $c;
    $c ??= FFI::cdef('
        void *XML_ParserCreate(const char *);
        void XML_SetStartElementHandler(void *, void (*)(void *, const char *, char **));
        void XML_SetEndElementHandler(void *, void (*)(void *, const char *));
        void XML_SetCharacterDataHandler(void *, void (*)(void *, char *, int));
        int XML_Parse(void *, const char *, int, int);
        void XML_ParserFree(void *);
    ', 'libexpat.so');
    $starts = $pairs = $ends = $bytes = 0;
    $parser = $c->XML_ParserCreate(null) ?? fail('out of memory');
    $on_start = static function (?object $data, string $name, object $list) use (&$starts, &$pairs): void {
        for ($at = 0, $attributes = []; ($key = $list[$at]) !== null; $at += 2) {
            $attributes[FFI::string($key)] = FFI::string($list[$at + 1]);
        }
        $starts++;
        $pairs += count($attributes);
    };
    $on_end = static function (?object $data, string $name) use (&$ends): void {
        $ends++;
    };
    $on_text = static function (?object $data, object $text, int $length) use (&$bytes): void {
        $bytes += strlen(FFI::string($text, $length));
    };
    $c->XML_SetStartElementHandler($parser, $on_start);
    $c->XML_SetEndElementHandler($parser, $on_end);
    $c->XML_SetCharacterDataHandler($parser, $on_text);
    foreach ($pieces as $piece) {
        $c->XML_Parse($parser, $piece, strlen($piece), 0) or fail('malformed XML');
    }
    $c->XML_Parse($parser, '', 0, 1) or fail('malformed XML');
    $c->XML_ParserFree($parser);
    return [$starts, $pairs, $ends, $bytes];
}
