//! Arbitrary arguments, against a model of each function.

use psi_tests::{FLAVOUR, Verdict};

use crate::{number_from, php, script};

#[test]
fn arbitrary_arguments_give_the_right_result_or_a_clean_exception() {
    let (seed, rounds) = (number_from("PSI_TEST_SEED", 1), if FLAVOUR.wrapper.is_empty() { 2000 } else { 400 });
    let php = php().env("SEED", seed.to_string()).env("ROUNDS", rounds.to_string());
    for (mode, php) in php.in_every_mode() {
        let printed = php.command().arg(script("arbitrary_values.php")).succeeds();
        for line in printed.lines() {
            let returned = line.strip_prefix("any\\").and_then(|line| line.split_once(' ')?.1.parse::<usize>().ok());
            assert!(returned.is_some_and(|count| (rounds / 20..rounds).contains(&count)), "{mode}:\n{printed}");
        }
        assert!(!printed.is_empty());
    }
}
