psi::psi! {
    include "@name@.psi";
}

psi::module!();
