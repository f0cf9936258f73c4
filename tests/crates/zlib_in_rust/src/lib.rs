//! The streaming functions of the zlib example, as a binding has them that is written in Rust.

use std::ffi::{CStr, c_int};
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Write};
use std::path::Path;

psi::psi! {
    lib "z";
    #include <zlib.h>

    // 16 more window bits select the gzip format. Both initializers are macros, which Rust cannot call.
    static inline int start_gzip(z_stream *stream, int level) {
        return deflateInit2(stream, level, Z_DEFLATED, MAX_WBITS + 16, 8, Z_DEFAULT_STRATEGY);
    }
    static inline int start_gunzip(z_stream *stream) {
        return inflateInit2(stream, MAX_WBITS + 16);
    }

    use start_gzip, deflate, deflateEnd, start_gunzip, inflate, inflateReset, inflateEnd, zError;
    use z_stream, Z_OK, Z_STREAM_END, Z_BUF_ERROR, Z_NO_FLUSH, Z_FINISH;
}

const CHUNK: usize = 64 * 1024;

/// Compresses a file to a new gzip file, at a level from 0 to 9.
#[psi::psi_impl(function zlib::gzip_file(string $source, string $target, int $level = 6): void)]
fn gzip_file(source: &Path, target: &Path, level: i32) -> io::Result<()> {
    let mut stream = Stream::gzip(level)?;
    convert(source, target, |input, output| {
        loop {
            let flush = if input.fill_buf()?.is_empty() { Z_FINISH } else { Z_NO_FLUSH };
            if stream.advance(input, output, flush)? == Z_STREAM_END {
                return Ok(());
            }
        }
    })
}

/// Restores a gzip file to a new file.
#[psi::psi_impl(function zlib::gunzip_file(string $source, string $target): void)]
fn gunzip_file(source: &Path, target: &Path) -> io::Result<()> {
    let mut stream = Stream::gunzip()?;
    convert(source, target, |input, output| {
        loop {
            if stream.advance(input, output, Z_NO_FLUSH)? == Z_STREAM_END {
                if input.fill_buf()?.is_empty() {
                    return Ok(());
                }
                // Joined gzip files are one gzip file.
                // SAFETY: the stream was started for inflating.
                check(unsafe { inflateReset(&raw mut *stream.state) })?;
            }
        }
    })
}

/// As gzip does, this overwrites nothing, and leaves no half-written file.
fn convert(
    source: &Path,
    target: &Path,
    pump: impl FnOnce(&mut BufReader<File>, &mut File) -> io::Result<()>,
) -> io::Result<()> {
    let mut input = BufReader::with_capacity(CHUNK, File::open(source)?);
    let mut output = File::create_new(target)?;
    pump(&mut input, &mut output).inspect_err(|_| _ = fs::remove_file(target))
}

struct Stream {
    /// Boxed, because zlib remembers its address.
    state: Box<z_stream>,
    compresses: bool,
    chunk: Vec<u8>,
}

impl Stream {
    fn gzip(level: c_int) -> io::Result<Stream> {
        let mut stream = Stream::unstarted(true);
        // SAFETY: the state is zeroed, and zlib checks the level.
        check(unsafe { start_gzip(&raw mut *stream.state, level) }).map(|_| stream)
    }

    fn gunzip() -> io::Result<Stream> {
        let mut stream = Stream::unstarted(false);
        // SAFETY: the state is zeroed.
        check(unsafe { start_gunzip(&raw mut *stream.state) }).map(|_| stream)
    }

    fn unstarted(compresses: bool) -> Stream {
        // SAFETY: all zeroes is a valid `z_stream`, which uses the default allocator.
        Stream { state: Box::new(unsafe { std::mem::zeroed() }), compresses, chunk: vec![0; CHUNK] }
    }

    /// Gives zlib what is buffered, and writes what it makes of it.
    fn advance(&mut self, input: &mut BufReader<File>, output: &mut File, flush: c_int) -> io::Result<c_int> {
        let (bytes, state) = (input.fill_buf()?, &mut *self.state);
        (state.next_in, state.avail_in) = (bytes.as_ptr().cast_mut(), bytes.len() as u32);
        (state.next_out, state.avail_out) = (self.chunk.as_mut_ptr(), CHUNK as u32);
        // SAFETY: the stream was started in this direction, both lengths are true, and zlib only reads its input.
        let status = check(unsafe { if self.compresses { deflate(state, flush) } else { inflate(state, flush) } })?;
        let consumed = bytes.len() - state.avail_in as usize;
        input.consume(consumed);
        output.write_all(&self.chunk[..CHUNK - state.avail_out as usize])?;
        Ok(status)
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        let state = &raw mut *self.state;
        // SAFETY: both accept a stream that failed to start.
        unsafe { if self.compresses { deflateEnd(state) } else { inflateEnd(state) } };
    }
}

fn check(status: c_int) -> io::Result<c_int> {
    match status {
        Z_OK | Z_STREAM_END => Ok(status),
        // There is always room for output, so it is the input that ran out.
        Z_BUF_ERROR => Err(io::Error::other("unexpected end of file")),
        // SAFETY: zlib has a static text for each of its statuses.
        _ => Err(io::Error::other(unsafe { CStr::from_ptr(zError(status)) }.to_string_lossy())),
    }
}

psi::module!();
