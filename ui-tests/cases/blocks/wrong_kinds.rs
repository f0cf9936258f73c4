psi::psi! {
    typedef struct file file;
    static inline void file_close(file *self) {}
    class File for file * { free file_close; }
    class Row for double[];
    enum Mode for int { Read = 1; }
}

psi::psi! {
    typedef struct { int depth; } folder;
    static inline void *anything(void) { return 0; }
    static inline int twice(int number) { return number * 2; }

    class Folder for folder extends File;
    class Longer for folder * extends Row;
    function size(File $file): int => count($file);
    function row(): Row => anything();
    function mode(): int => twice(Mode::Write);
}

psi::psi! {
    int abs(int);
    function number(File $file): int => abs($file);
}

fn main() {}
