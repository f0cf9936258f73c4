//! Compression of data that comes in pieces.

psi::psi! {
    lib "z";
    // Otherwise `next_in` is not `const`, and each piece would be copied.
    #define ZLIB_CONST
    #include <zlib.h>

    #define CHUNK (16 * 1024)

    /// Compresses to the zlib format. Join what its methods return.
    class zlib::Deflater for z_stream {
        free deflateEnd;
        // A local would be zeroed in each call, though most calls give nothing.
        private Bytef chunk[CHUNK];

        /// The level is from 0 to 9, or -1 for zlib's default.
        function __construct(int $level = -1) do {
            if ($level < Z_DEFAULT_COMPRESSION || $level > Z_BEST_COMPRESSION) {
                throw ValueError("the level must be between -1 and 9");
            }
            let status = deflateInit($this, $level);
            if (status != Z_OK) throw zlib::Error(zError(status), status);
        }

        /// Takes a piece, and returns what is ready, which is often nothing.
        function add(string $piece): string do { return pack($this, $piece, Z_NO_FLUSH); }

        /// Takes the last piece, and returns the rest of the stream. The next piece starts another.
        function finish(string $piece = ""): string do {
            defer deflateReset($this);
            return pack($this, $piece, Z_FINISH);
        }
    }

    private function pack(zlib::Deflater $deflater, string $piece, int flush): string do {
        $deflater->next_in = $piece;
        $deflater->avail_in = strlen($piece);
        $packed = "";
        while (true) {
            $deflater->next_out = $deflater->chunk;
            $deflater->avail_out = CHUNK;
            // Z_BUF_ERROR only says that there was nothing to do.
            let status = deflate($deflater, flush);
            if (status == Z_STREAM_ERROR) throw zlib::Error(zError(status), status);
            if ($deflater->avail_out < CHUNK) $packed .= to_string($deflater->chunk, CHUNK - $deflater->avail_out);
            if ($deflater->avail_out > 0 || status == Z_STREAM_END) return $packed;
        }
    }
}
