//! gzip files. C has one type for both directions; two classes leave no way to mix them up.

psi::psi! {
    lib "z";
    #include <string.h>
    #include <zlib.h>

    static inline int last_status(gzFile file) {
        int status;
        gzerror(file, &status);
        return status;
    }

    /// Reads a gzip file. Any other file is read as it is.
    class zlib::Reader for gzFile {
        free gzclose;

        static function open(string $path): self {
            return gzopen(pathval($path), "rb");
            throw zlib::Error(strerror(errno), Z_ERRNO) if gzopen == NULL;
        }

        /// The next `$length` bytes, or fewer at the end.
        function read(int $length = 8192): string {
            let out = buffer($length);
            return gzread($this, out, $length) as to_string(out, gzread);
            throw zlib::Error(gzerror($this, NULL), last_status($this)) if gzread < 0 || last_status($this) != Z_OK;
        }

        /// The next line of text with its line end, cut after `$limit` bytes; null at the end of the file.
        function readLine(int $limit = 8192): ?string {
            pre_assert $limit > 0;
            let line = calloc($limit + 1, 1);
            return gzgets($this, line, $limit + 1);
            throw zlib::Error(gzerror($this, NULL), last_status($this)) if last_status($this) != Z_OK;
        }

        function close(): void {
            return gzclose(take($this)) as void(gzclose);
        }
    }

    /// Writes a gzip file.
    class zlib::Writer for gzFile {
        free gzclose;

        static function open(string $path, bool $append = false): self {
            return gzopen(pathval($path), $append ? "ab" : "wb");
            throw zlib::Error(strerror(errno), Z_ERRNO) if gzopen == NULL;
        }

        function write(string $data): void {
            return gzfwrite($data, 1, strlen($data), $this) as void(gzfwrite);
            throw zlib::Error(gzerror($this, NULL), last_status($this)) if gzfwrite != strlen($data);
        }

        /// Finishes the file. Dropping the writer does too, but cannot report a full disk.
        function close(): void {
            return gzclose(take($this)) as void(gzclose);
            throw zlib::Error(gzclose == Z_ERRNO ? strerror(errno) : zError(gzclose), gzclose) if gzclose != Z_OK;
        }
    }
}
