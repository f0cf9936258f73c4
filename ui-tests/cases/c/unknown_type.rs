psi::psi! {
    handle_t *open_handle(void);
    function f(): object => open_handle();
}

fn main() {}
