psi::psi! {
    typedef struct file file;
    class File for file * {}
}

psi::psi! {
    typedef struct folder folder;
    static inline folder *root(void) { return 0; }
    static inline int depth(folder *self) { return 0; }

    function root(): File => root();
    function depth(File $file): int => depth($file);
}

fn main() {}
