<?php
/** Loads YAML through FFI. Unlike the extensions, it knows no anchors, tags or other bases, which flatters it. */
final class FfiLoader
{
    private const SCALAR = 6, SEQUENCE_START = 7, SEQUENCE_END = 8, MAPPING_START = 9, MAPPING_END = 10, PLAIN = 1;
    /** The parser is only room enough, and the event has only a scalar's part of its union, which is the largest. */
    private const DECLARATIONS = '
        typedef struct { size_t opaque[128]; } parser;
        typedef struct {
            int type;
            char *anchor, *tag, *value;
            size_t length;
            int plain_implicit, quoted_implicit, style;
            size_t marks[6];
        } event;
        int yaml_parser_initialize(parser *);
        void yaml_parser_set_input_string(parser *, const char *, size_t);
        int yaml_parser_parse(parser *, event *);
        void yaml_event_delete(event *);
        void yaml_parser_delete(parser *);
    ';

    private readonly FFI $c;
    private readonly FFI\CData $parser;
    private readonly FFI\CData $event;
    private int $type = 0;

    public function __construct()
    {
        $this->c = FFI::cdef(self::DECLARATIONS, 'libyaml.so');
        // An array goes to C as a pointer, with no call of FFI::addr.
        [$this->parser, $this->event] = [$this->c->new('parser[1]'), $this->c->new('event[1]')];
    }

    public function load(string $text): mixed
    {
        $this->c->yaml_parser_initialize($this->parser) or throw new RuntimeException('out of memory');
        try {
            $this->c->yaml_parser_set_input_string($this->parser, $text, strlen($text));
            // The stream and the document each have an event before the value, and one after.
            return [$this->next(), $this->next(), $this->next(), $this->next(), $this->next()][2];
        } finally {
            $this->c->yaml_parser_delete($this->parser);
        }
    }

    /** The next node's value. At a collection's end, only `type` says so. */
    private function next(): mixed
    {
        $this->c->yaml_parser_parse($this->parser, $this->event) or throw new RuntimeException('malformed YAML');
        $event = $this->event[0];
        [$type, $value] = [$event->type, null];
        if ($type === self::SCALAR) {
            $value = FFI::string($event->value, $event->length);
            $value = $event->style !== self::PLAIN ? $value : match ($value) {
                '', '~', 'null', 'Null', 'NULL' => null,
                'true', 'True', 'TRUE' => true,
                'false', 'False', 'FALSE' => false,
                default => is_numeric($value) ? +$value : $value,
            };
        }
        $this->c->yaml_event_delete($this->event);
        if ($type === self::SEQUENCE_START) {
            for ($value = []; $item = $this->next(), $this->type !== self::SEQUENCE_END;) {
                $value[] = $item;
            }
        } elseif ($type === self::MAPPING_START) {
            for ($value = []; $key = $this->next(), $this->type !== self::MAPPING_END;) {
                $value[$key] = $this->next();
            }
        }
        $this->type = $type;
        return $value;
    }
}
