//! Files and folders, by name. `pathval` refuses NUL bytes and obeys `open_basedir`.

psi::psi! {
    #include <dirent.h>
    #include <fcntl.h>
    #include <glob.h>
    #include <limits.h>
    #include <stdlib.h>
    #include <string.h>
    #include <sys/stat.h>
    #include <unistd.h>

    const "S_IF*" in posix;
    const int posix::GLOB_ERR = GLOB_ERR;
    const int posix::GLOB_MARK = GLOB_MARK;
    const int posix::GLOB_NOCHECK = GLOB_NOCHECK;
    const int posix::GLOB_NOSORT = GLOB_NOSORT;

    /// A file's status, never cached, with times as `tv_sec` and `tv_nsec`. Without `$follow`, a link's own.
    function posix::stat(string $path, bool $follow = true): array {
        let status = &NULL;
        return fstatat(AT_FDCWD, pathval($path), status, $follow ? 0 : AT_SYMLINK_NOFOLLOW) as to_array(
            status, to_int(st_dev), to_int(st_ino), to_int(st_mode), to_int(st_nlink), to_int(st_uid), to_int(st_gid),
            to_int(st_size), to_int(st_blocks), to_array(st_atim), to_array(st_mtim), to_array(st_ctim)
        );
        throw posix::Error(strerror(errno), errno) if fstatat != 0;
    }

    function posix::mkdir(string $path, int $mode = 0777): void {
        return mkdir(pathval($path), $mode) as void(mkdir);
        throw posix::Error(strerror(errno), errno) if mkdir != 0;
    }

    function posix::rmdir(string $path): void {
        return rmdir(pathval($path)) as void(rmdir);
        throw posix::Error(strerror(errno), errno) if rmdir != 0;
    }

    function posix::unlink(string $path): void {
        return unlink(pathval($path)) as void(unlink);
        throw posix::Error(strerror(errno), errno) if unlink != 0;
    }

    /// The absolute path, without links, `.` or `..`.
    function posix::realpath(string $path): string {
        return realpath(pathval($path), NULL);
        throw posix::Error(strerror(errno), errno) if realpath == NULL;
        free realpath;
    }

    /// The paths that match a shell pattern.
    function posix::glob(string $pattern, int $flags = 0): array {
        // Some other flags make C follow pointers in `found`, and C recurses once for each folder in the pattern.
        pre_assert ($flags & ~(GLOB_ERR | GLOB_MARK | GLOB_NOCHECK | GLOB_NOSORT)) == 0;
        pre_assert strlen($pattern) < PATH_MAX;
        let found = &NULL;
        return glob(pathval($pattern), $flags, NULL, found)
            as to_array(found->gl_pathv, found->gl_pathc, to_string(*gl_pathv));
        throw posix::Error(strerror(errno), errno) if glob != 0 && glob != GLOB_NOMATCH;
        free globfree(found);
    }

    /// A folder that is being listed.
    class posix::Directory for DIR * {
        free closedir;

        static function open(string $path): self {
            return opendir(pathval($path));
            throw posix::Error(strerror(errno), errno) if opendir == NULL;
        }

        /// The next name, in no order; null at the end.
        function read(): ?string {
            return readdir($this) as readdir ? to_string(readdir->d_name) : NULL;
            throw posix::Error(strerror(errno), errno) if readdir == NULL && errno != 0;
        }

        function rewind(): void => rewinddir($this);
    }
}
