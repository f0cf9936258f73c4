//! Tar files through libarchive: from and to a path, a PHP stream or a callable.

psi::psi! {
    lib "archive";
    #include <archive.h>
    #include <archive_entry.h>
    #include <errno.h>
    #include <string.h>

    /// libarchive's message, with its errno as the code.
    exception tar::Error;

    enum tar::Type for int {
        File = AE_IFREG; Directory = AE_IFDIR; Symlink = AE_IFLNK; Fifo = AE_IFIFO;
        CharDevice = AE_IFCHR; BlockDevice = AE_IFBLK; Socket = AE_IFSOCK;
        Hardlink = 0;
    }

    // ARCHIVE_WARN is no failure: it is what a name outside the C locale gets.
    check "archive_read_open*", "archive_read_next_header2", "archive_read_support_*", "archive_write_open*",
          "archive_write_set_*", "archive_write_header", "archive_write_finish_entry", "archive_write_close"
          (int result, struct archive *a) do {
        if (result < 0 && result != ARCHIVE_WARN) {
            throw tar::Error(archive_error_string(a) ?? "libarchive failed", archive_errno(a));
        }
    }
    check "archive_read_data", "archive_write_data" (la_ssize_t result, struct archive *a) do {
        if (result < 0) throw tar::Error(archive_error_string(a) ?? "libarchive failed", archive_errno(a));
    }

    include "src/entry.psi", "src/reader.psi", "src/writer.psi";
}

psi::module!();
