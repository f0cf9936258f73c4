psi::psi! {
    include "src/git.psi";
}
psi::module!();
