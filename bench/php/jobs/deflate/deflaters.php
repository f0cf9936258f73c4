<?php
/** @param list<string> $pieces */
function deflate_with_psi(array $pieces): string
{
    [$deflater, $packed] = [new zlib\Deflater(DEFLATE_LEVEL), ''];
    foreach ($pieces as $piece) {
        $packed .= $deflater->add($piece);
    }
    $packed .= $deflater->finish();
    return $packed;
}

/** @param list<string> $pieces */
function deflate_with_own(array $pieces): string
{
    $options = ['level' => DEFLATE_LEVEL, 'window' => 15, 'memory' => 8];
    [$context, $packed] = [deflate_init(ZLIB_ENCODING_DEFLATE, $options) ?: fail('deflate_init failed'), ''];
    foreach ($pieces as $piece) {
        ($ready = deflate_add($context, $piece, ZLIB_NO_FLUSH)) !== false or fail('deflate_add failed');
        $packed .= $ready;
    }
    $packed .= deflate_add($context, '', ZLIB_FINISH) ?: fail('deflate_add failed');
    return $packed;
}

/** @param list<string> $pieces */
function deflate_with_ffi(array $pieces): string
{
    static $c;
    $c ??= FFI::cdef('
        typedef struct {
            char *next_in; unsigned avail_in; unsigned long total_in;
            char *next_out; unsigned avail_out; unsigned long total_out;
            void *msg, *state, *zalloc, *zfree, *opaque;
            int data_type; unsigned long adler, reserved;
        } z_stream;
        const char *zlibVersion(void);
        int deflateInit_(z_stream *, int, const char *, int);
        int deflate(z_stream *, int);
        int deflateReset(z_stream *);
        int deflateEnd(z_stream *);
    ', 'libz.so');
    [$no_flush, $finish, $stream_error, $room] = [0, 4, -2, 16 * 1024];
    [$z, $input, $output] = [$c->new('z_stream'), $c->new('char[' . DEFLATE_PIECE . ']'), $c->new("char[$room]")];
    [$stream, $in, $out, $packed] = [FFI::addr($z), FFI::addr($input[0]), FFI::addr($output[0]), ''];
    $c->deflateInit_($stream, DEFLATE_LEVEL, $c->zlibVersion(), FFI::sizeof($z)) === 0 or fail('deflateInit failed');
    foreach ([...$pieces, ''] as $piece) {
        // FFI cannot point a field at a string.
        FFI::memcpy($input, $piece, strlen($piece));
        $z->next_in = $in;
        $z->avail_in = strlen($piece);
        do {
            $z->next_out = $out;
            $z->avail_out = $room;
            $c->deflate($stream, $piece === '' ? $finish : $no_flush) !== $stream_error or fail('deflate failed');
            $packed .= FFI::string($output, $size = $room - $z->avail_out);
        } while ($size === $room);
    }
    $c->deflateReset($stream);
    $c->deflateEnd($stream);
    return $packed;
}
