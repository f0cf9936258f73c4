//! Faults at every stage of a call, as one request after another in one process.

use std::process::Command;

use psi_tests::{FLAVOUR, Php, assert_contains};

use crate::{php, script};

/// How every request starts, if those before it left nothing behind.
pub const HEALTHY: &str = "0 live, 0 frames, 1 start, 41, 4\n";

const OUT_OF_MEMORY: &str = "Allowed memory size";

/// The faults of `scenarios.php`, and what each prints.
const FAULTS: [(&str, &str); 7] = [
    ("one large allocation", OUT_OF_MEMORY),
    ("many small allocations", OUT_OF_MEMORY),
    ("timeout", "Maximum execution time"),
    ("exit", "Exiting"),
    ("fatal error", "declare class Text"),
    ("exception", "Uncaught Exception: on purpose"),
    ("throwing error handler", "Uncaught ErrorException: from the handler"),
];

pub fn scenario_count(php: &Php) -> usize {
    php.run(&format!("require {:?}; echo scenario_count();", script("scenarios.php"))).parse().unwrap()
}

/// What each of `count` requests printed after its health, which must be good.
#[track_caller]
pub fn healthy_requests(printed: &str, count: usize) -> Vec<&str> {
    let mut requests = Vec::new();
    for request in printed.split("Request: ").skip(1) {
        let Some(rest) = request.strip_prefix(HEALTHY) else { panic!("{request}\ncame after {:?}", requests.last()) };
        requests.push(rest);
    }
    assert_eq!(requests.len(), count, "the last was {:?}", requests.last());
    requests
}

#[track_caller]
pub fn assert_ended_by_its_fault(request: &str) {
    let (scenario, printed) = request.split_once('\n').unwrap();
    let (_, message) = FAULTS.iter().find(|(name, _)| scenario.starts_with(name)).expect(scenario);
    assert!(printed.matches(message).count() == 1 && !printed.contains("Survived"), "{request}");
}

/// Standard output. PHP's leak reports, valgrind's and the C library's go to standard error, which must be empty.
#[track_caller]
pub fn output_without_reports(command: &mut Command) -> String {
    let output = command.output().unwrap();
    let [printed, reports] = [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    let last = printed.rsplit("Request: ").next().unwrap();
    assert!(
        matches!(output.status.code(), Some(0 | 255)) && reports.is_empty(),
        "{}\n{reports}\n{last}",
        output.status
    );
    printed
}

pub fn repeat(php: &Php, file: &str, count: usize) -> String {
    output_without_reports(php.command().arg("--repeat").arg(count.to_string()).arg(script(file)))
}

#[test]
fn every_fault_at_every_stage_frees_all_and_leaves_the_process_whole() {
    let count = scenario_count(&php());
    for (_, php) in php().ini("hard_timeout=0").in_every_mode() {
        healthy_requests(&repeat(&php, "request.php", count), count).into_iter().for_each(assert_ended_by_its_fault);
    }
}

#[test]
fn a_loop_that_never_leaves_the_extension_ends_with_the_time_or_the_memory() {
    for (grows, message) in [(false, "Maximum execution time"), (true, OUT_OF_MEMORY)] {
        let report =
            "register_shutdown_function(fn () => print tally\\live() . ' live, ' . tally\\frames() . ' frames');";
        let script = format!("{report} set_time_limit(60); steps\\endless({grows});");
        let printed = output_without_reports(php().ini("hard_timeout=0").command().args(["-r", &script]));
        assert_contains(&printed, message);
        assert_contains(&printed, "\n0 live, 0 frames");
    }
}

#[test]
fn memory_can_run_out_at_any_allocation() {
    run_out_of_memory_in("a_bit_of_everything");
}

#[test]
fn memory_can_run_out_at_any_allocation_of_an_ordered_body() {
    run_out_of_memory_in("ordered_bodies");
}

#[test]
fn memory_can_run_out_at_any_allocation_for_objects_with_state() {
    run_out_of_memory_in("objects_with_state");
}

#[test]
fn memory_can_run_out_at_any_allocation_for_properties_and_vectors() {
    run_out_of_memory_in("classes");
}

fn run_out_of_memory_in(workload: &str) {
    // Unlike PHP's own allocator, which takes 2 MiB at a time, the tracking one counts each byte against the limit.
    let php = php().env("USE_ZEND_ALLOC", "0").env("WORKLOAD", workload).ini("memory_limit=2097152");
    let step = if FLAVOUR.wrapper.is_empty() { 8 } else { 56 };
    let count = 9000 / step;
    let printed = repeat(&php.env("STEP", step.to_string()), "scarce_memory.php", count);
    let requests = healthy_requests(&printed, count);
    for request in &requests {
        assert_ne!(request.contains(OUT_OF_MEMORY), request.contains("Survived"), "{request}");
    }
    assert_contains(requests[0], OUT_OF_MEMORY);
    assert_contains(requests[count - 1], "Survived");
}
