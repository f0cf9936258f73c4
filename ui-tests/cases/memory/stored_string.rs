psi::psi! {
    extern char *optarg;

    function f(string $text): string => optarg = $text;
}

fn main() {}
