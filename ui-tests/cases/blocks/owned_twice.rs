psi::psi! {
    typedef struct file file;
    static inline void file_close(file *self) {}
    class File for file * { free file_close; }
}

psi::psi! {
    function same(File $file): File => $file as to_object($file);
}

fn main() {}
