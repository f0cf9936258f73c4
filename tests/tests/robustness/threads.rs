//! Several PHP threads in one extension at once.

use std::ffi::OsString;
use std::fs;
use std::path::PathBuf;
use std::sync::LazyLock;

use psi_tests::{FLAVOUR, Php, announce_skip, tests_folder};

use crate::faults::{assert_ended_by_its_fault, healthy_requests, output_without_reports, scenario_count};
use crate::{php, script};

pub const THREADS: usize = 4;

static HOST: LazyLock<PathBuf> = LazyLock::new(|| {
    let host = FLAVOUR.libraries().join("threads.so");
    let options = FLAVOUR.php_includes().into_iter().chain(["-D_GNU_SOURCE".into()]).map(OsString::from);
    FLAVOUR.compile(&host, options.chain([tests_folder("robustness/threads.c").into()]));
    host
});

/// What each thread printed in that many requests. `None` if this PHP has no threads.
pub fn serve_in_threads(php: Php, file: &str, requests: usize) -> Option<Vec<String>> {
    if !FLAVOUR.is_thread_safe {
        announce_skip("this PHP is not thread-safe; ./dev matrix php-zts runs this test");
        return None;
    }
    let folder = tempfile::tempdir().unwrap();
    let logs: Vec<_> = (0..THREADS).map(|thread| folder.path().join(thread.to_string())).collect();
    let code = format!("run_in_threads($argv[1], {requests}, array_slice($argv, 2));");
    assert_eq!(
        output_without_reports(php.load(&HOST).command().args(["-r", &code]).arg(script(file)).args(&logs)).trim(),
        ""
    );
    Some(logs.iter().map(|log| fs::read_to_string(log).unwrap()).collect())
}

/// The timer belongs to the process, and may interrupt any thread.
pub fn without_timeouts() -> Php {
    php().env("LEAVE_OUT", "timeout")
}

#[test]
fn threads_call_back_and_fail_without_disturbing_each_other() {
    let requests = 2 * scenario_count(&without_timeouts());
    for log in serve_in_threads(without_timeouts(), "request.php", requests).into_iter().flatten() {
        healthy_requests(&log, requests).into_iter().for_each(assert_ended_by_its_fault);
    }
}
