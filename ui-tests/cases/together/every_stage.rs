psi::psi! {
    int abs(int number);

    lib "no_such_library";
    handle_t *open_handle(void);
    function parsed(int $n): int => abs($n + );
    function signed(int $n = "ten"): int => abs($n);
    function paired(int $n): int => abs($m);
    function follows(): object => open_handle();
    function fine(int $n): int => abs($n);
}

fn main() {}
