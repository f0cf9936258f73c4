fn main() -> std::process::ExitCode {
    cargo_psi::main()
}
