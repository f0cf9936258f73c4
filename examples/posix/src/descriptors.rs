//! Files and pipes, by descriptor.

psi::psi! {
    #include <fcntl.h>
    #include <string.h>
    #include <unistd.h>

    const "O_*" in posix;
    const "SEEK_*" in posix;

    /// Opens a file, and returns its descriptor. `$mode` is for a file that `O_CREAT` makes.
    function posix::open(string $path, int $flags = O_RDONLY, int $mode = 0666): int {
        pre_assert $mode >= 0 && $mode <= 07777;
        return open(pathval($path), $flags, (mode_t) $mode);
        throw posix::Error(strerror(errno), errno) if open < 0;
    }

    /// A new pipe's descriptors: `[$reading, $writing]`.
    function posix::pipe(): array {
        let ends = calloc(2, sizeof(int));
        return pipe(ends) as to_array(ends, 2, to_int(*ends));
        throw posix::Error(strerror(errno), errno) if pipe != 0;
    }

    /// At most `$length` bytes; none at the end of the file.
    function posix::read(int $descriptor, int $length): string {
        let out = buffer($length);
        return read($descriptor, out, $length) as to_string(out, read);
        throw posix::Error(strerror(errno), errno) if read < 0;
    }

    /// Returns how many bytes were written, which may be fewer than all.
    function posix::write(int $descriptor, string $data): int {
        return write($descriptor, $data, strlen($data));
        throw posix::Error(strerror(errno), errno) if write < 0;
    }

    /// Moves to an offset, and returns it as counted from the start.
    function posix::lseek(int $descriptor, int $offset, int $whence = SEEK_SET): int {
        return lseek($descriptor, $offset, $whence);
        throw posix::Error(strerror(errno), errno) if lseek < 0;
    }

    /// Waits until the file's data is on the disk.
    function posix::fsync(int $descriptor): void {
        return fsync($descriptor) as void(fsync);
        throw posix::Error(strerror(errno), errno) if fsync != 0;
    }

    function posix::close(int $descriptor): void {
        return close($descriptor) as void(close);
        throw posix::Error(strerror(errno), errno) if close != 0;
    }
}
