//! The system calls that PHP hides or lacks, with `errno` as exceptions. They are in libc, which needs no `lib`.

mod addresses;
mod descriptors;
mod paths;
mod time;

psi::psi! {
    #include <errno.h>
    #include <string.h>
    #include <sys/utsname.h>
    #include <unistd.h>

    const "E*" in posix;

    /// A system call failed. The code is `errno`: one of `posix\ENOENT` and its like.
    exception posix::Error;

    function posix::getpid(): int => getpid();

    /// The system's `sysname`, `nodename`, `release`, `version` and `machine`.
    function posix::uname(): array {
        let names = &NULL;
        return uname(names) as to_array(
            names, to_string(sysname), to_string(nodename), to_string(release), to_string(version), to_string(machine)
        );
        throw posix::Error(strerror(errno), errno) if uname != 0;
    }
}

psi::module!();
