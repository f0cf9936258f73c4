psi::psi! {
    include "src/lmdb.psi";
}
psi::module!();
