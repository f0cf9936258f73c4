//! A streaming XML parser, from Expat: an object whose handlers are slots, which a script can replace at any time.

psi::psi! {
    lib pkg "expat";
    #include <expat.h>

    const "XML_ERROR_*" in expat;

    /// The text is not well-formed. The code is an `XML_ERROR_*`. Lines and columns count from 1.
    exception expat::Error {
        int $inputLine;
        int $inputColumn;
    }

    /// The version of the Expat that is loaded.
    function expat::version(): string do {
        let version = XML_ExpatVersionInfo();
        return format("{}.{}.{}", version.major, version.minor, version.micro);
    }

    /// Calls handlers for what it finds in a document, which may come in pieces. It reads no external entities.
    ///
    /// Handlers get UTF-8. They may set or remove any handler. What one throws ends the document.
    class expat::Parser for XML_Parser {
        free XML_ParserFree;
        private ?callable $onStart;
        private ?callable $onEnd;
        private ?callable $onText;
        private ?callable $onComment;
        private ?callable $onInstruction;
        // A handler must not feed or reset its own parser. Expat does not check that, and would crash.
        private bool is_parsing;

        /// With `$namespaces`, a name that is in one comes as its URI, a space, and the local name.
        function __construct(bool $namespaces = false) do {
            $this = $namespaces ? XML_ParserCreateNS(NULL, ' ') : XML_ParserCreate(NULL);
            connect($this);
        }

        /// `$handler` gets each element's name, and its attributes by name.
        function onStart(?callable $handler): self do {
            $this->onStart = $handler;
            return $this;
        }

        /// `$handler` gets the name of each element that ends.
        function onEnd(?callable $handler): self do {
            $this->onEnd = $handler;
            return $this;
        }

        /// `$handler` gets the text between tags, in any number of pieces.
        function onText(?callable $handler): self do {
            $this->onText = $handler;
            return $this;
        }

        /// `$handler` gets each comment's text.
        function onComment(?callable $handler): self do {
            $this->onComment = $handler;
            return $this;
        }

        /// `$handler` gets each processing instruction's target and data.
        function onInstruction(?callable $handler): self do {
            $this->onInstruction = $handler;
            return $this;
        }

        /// Parses a piece of the document, which may end anywhere.
        function feed(string $piece): self do {
            parse($this, $piece, false);
            return $this;
        }

        /// Parses the last piece, or a whole document.
        function finish(string $piece = ""): void do {
            parse($this, $piece, true);
        }

        /// Gets ready for another document, with the same handlers.
        function reset(): self do {
            if ($this->is_parsing) throw LogicException("the parser is running");
            XML_ParserReset($this, NULL);
            connect($this);
            return $this;
        }

        /// In a handler, the line where its event starts.
        function line(): int => XML_GetCurrentLineNumber($this);

        /// In a handler, the column where its event starts.
        function column(): int => XML_GetCurrentColumnNumber($this) + 1;

        /// Frees it now. That throws in one of its handlers.
        function close(): void => XML_ParserFree(take($this));
    }

    // C's handlers stay the same. Each calls what is in its slot at the time, if anything, and stops Expat if that fails.
    private function connect(expat::Parser $parser): void do {
        XML_SetUserData($parser, token($parser));
        XML_UseParserAsHandlerArg($parser);
        XML_SetStartElementHandler($parser, callback(parser, name, attributes) via XML_GetUserData(parser) do {
            if ($parser->onStart == NULL) return;
            $attributes = [];
            for (let pair = attributes; *pair != NULL; pair += 2) $attributes[to_string(pair[0])] = to_string(pair[1]);
            ($parser->onStart)(name, $attributes);
        } else XML_StopParser(parser, XML_FALSE));
        XML_SetEndElementHandler($parser, callback(parser, name) via XML_GetUserData(parser) do {
            if ($parser->onEnd != NULL) ($parser->onEnd)(name);
        } else XML_StopParser(parser, XML_FALSE));
        XML_SetCharacterDataHandler($parser, callback(parser, text, length) via XML_GetUserData(parser) do {
            if ($parser->onText != NULL) ($parser->onText)(to_string(text, length));
        } else XML_StopParser(parser, XML_FALSE));
        XML_SetCommentHandler($parser, callback(parser, text) via XML_GetUserData(parser) do {
            if ($parser->onComment != NULL) ($parser->onComment)(text);
        } else XML_StopParser(parser, XML_FALSE));
        XML_SetProcessingInstructionHandler($parser, callback(parser, target, text) via XML_GetUserData(parser) do {
            if ($parser->onInstruction != NULL) ($parser->onInstruction)(target, text);
        } else XML_StopParser(parser, XML_FALSE));
    }

    private function parse(expat::Parser $parser, string $piece, bool is_last): void do {
        if ($parser->is_parsing) throw LogicException("the parser is running");
        $parser->is_parsing = true;
        defer $parser->is_parsing = false;
        if (XML_Parse($parser, $piece, strlen($piece), is_last) == XML_STATUS_OK) return;

        let code = XML_GetErrorCode($parser);
        let line = XML_GetCurrentLineNumber($parser);
        let column = XML_GetCurrentColumnNumber($parser) + 1;
        $message = format("{} at line {}, column {}", XML_ErrorString(code), line, column);
        throw expat::Error($message, code, inputLine: line, inputColumn: column);
    }
}

psi::module!();
