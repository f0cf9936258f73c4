//! Whole files, in constant memory.

psi::psi! {
    lib "z";
    #include <errno.h>
    #include <stdio.h>
    #include <string.h>
    #include <zlib.h>

    #define CHUNK (64 * 1024)
    // 16 more window bits select the gzip format.
    #define GZIP_WINDOW (MAX_WBITS + 16)

    /// Compresses a file to a new gzip file, at a level from 0 to 9.
    function zlib::gzip_file(string $source, string $target, int $level = 6): void do {
        z_stream z;
        check(deflateInit2(&z, $level, Z_DEFLATED, GZIP_WINDOW, 8, Z_DEFAULT_STRATEGY));
        defer deflateEnd(&z);
        convert(&z, true, $source, $target);
    }

    /// Restores a gzip file to a new file.
    function zlib::gunzip_file(string $source, string $target): void do {
        z_stream z;
        check(inflateInit2(&z, GZIP_WINDOW));
        defer inflateEnd(&z);
        convert(&z, false, $source, $target);
    }

    // As gzip does, this overwrites nothing, and leaves no half-written file.
    private function convert(z_stream *z, bool compresses, string $source, string $target): void do {
        let input = fopen(pathval($source), "rb");
        if (input == NULL) throw RuntimeException(strerror(errno));
        defer fclose(input);
        let output = fopen(pathval($target), "wbx");
        if (output == NULL) throw RuntimeException(strerror(errno));
        undo remove($target);
        defer fclose(output);

        Bytef in[CHUNK], out[CHUNK];
        pump(z, compresses, input, in, output, out);
        if (fflush(output) != 0) throw RuntimeException(strerror(errno));
    }

    private function pump(z_stream *z, bool compresses, FILE *input, Bytef *in, FILE *output, Bytef *out): void do {
        int status;
        while (true) {
            if (z->avail_in == 0) {
                z->next_in = in;
                z->avail_in = fread(in, 1, CHUNK, input);
                if (ferror(input)) throw RuntimeException(strerror(errno));
            }
            if (status == Z_STREAM_END) {
                if (compresses || z->avail_in == 0) return;
                // Joined gzip files are one gzip file.
                check(inflateReset(z));
            }
            z->next_out = out;
            z->avail_out = CHUNK;
            status = compresses ? deflate(z, feof(input) ? Z_FINISH : Z_NO_FLUSH) : inflate(z, Z_NO_FLUSH);
            check(status);
            let size = CHUNK - z->avail_out;
            if (fwrite(out, 1, size, output) != size) throw RuntimeException(strerror(errno));
        }
    }

    private function check(int status): void do {
        // There is always room for output, so it is the input that ran out.
        if (status == Z_BUF_ERROR) throw RuntimeException("unexpected end of file");
        if (status != Z_OK && status != Z_STREAM_END) throw RuntimeException(zError(status));
    }
}
