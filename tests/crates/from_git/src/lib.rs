//! A crate with tests of its own, which link without PHP.

psi::psi! {
    #include <stdlib.h>

    use abs as c_abs;
    function outside::abs(int $value): int => abs($value);
}

#[psi::psi_impl(function outside::distance(int $from, int $to): int)]
fn distance(from: i16, to: i16) -> i32 {
    // SAFETY: the difference is not `INT_MIN`.
    unsafe { c_abs(i32::from(to) - i32::from(from)) }
}

psi::module!();

#[test]
fn distance_is_symmetric() {
    assert_eq!([distance(2, 7), distance(7, 2)], [5, 5]);
}
