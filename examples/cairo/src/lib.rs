psi::psi! {
    include "src/cairo.psi";
}
psi::module!();
