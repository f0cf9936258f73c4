//! Several PHP threads in one extension at once.

use std::ffi::OsString;
use std::fs;

use psi_tests::{FLAVOUR, announce_skip, tests_folder};

use crate::faults::{assert_ended_by_its_fault, healthy_requests, output_without_reports, scenario_count};
use crate::{php, script};

const THREADS: usize = 4;

#[test]
fn threads_call_back_and_fail_without_disturbing_each_other() {
    if !FLAVOUR.is_thread_safe {
        return announce_skip("this PHP is not thread-safe; ./dev matrix php-zts runs this test");
    }
    let host = FLAVOUR.libraries().join("threads.so");
    let options = FLAVOUR.php_includes().into_iter().chain(["-D_GNU_SOURCE".into()]).map(OsString::from);
    FLAVOUR.compile(&host, options.chain([tests_folder("robustness/threads.c").into()]));

    // The timer belongs to the process, and may interrupt any thread.
    let php = php().load(&host).env("LEAVE_OUT", "timeout");
    let (requests, folder) = (2 * scenario_count(&php), tempfile::tempdir().unwrap());
    let logs: Vec<_> = (0..THREADS).map(|thread| folder.path().join(thread.to_string())).collect();
    let code = format!("run_in_threads($argv[1], {requests}, array_slice($argv, 2));");
    assert_eq!(output_without_reports(php.command().args(["-r", &code]).arg(script("request.php")).args(&logs)), "");
    for log in logs {
        healthy_requests(&fs::read_to_string(log).unwrap(), requests).into_iter().for_each(assert_ended_by_its_fault);
    }
}
