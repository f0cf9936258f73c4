//! Many requests in php-fpm, with opcache and preloading.

use std::collections::BTreeMap;
use std::process::Command;
use std::thread;

use psi_tests::Verdict;

use crate::faults::{assert_ended_by_its_fault, healthy_requests, scenario_count};
use crate::server::{Server, WORKERS};
use crate::{number_from, php, script};

const ORDINARY: &str = r#"served 42 Calm Loud base 2 {"id":0,"name":"1!2!","pair":[0,0]}"#;

#[derive(Debug)]
struct Memory {
    malloc: usize,
    resident: usize,
}

fn get(server: &Server, query: &str) -> String {
    healthy_requests(&server.get("served.php", query), 1)[0].to_owned()
}

/// A tenth of the requests end in a fault.
fn serve(server: &Server, scenarios: usize, requests: usize) {
    thread::scope(|clients| {
        for _ in 0..WORKERS {
            clients.spawn(|| {
                for number in 0..requests / WORKERS {
                    match number % 10 {
                        0 => assert_ended_by_its_fault(&get(server, &(number / 10 % scenarios).to_string())),
                        _ => assert_eq!(get(server, ""), ORDINARY),
                    }
                }
            });
        }
    });
}

/// By process ID.
fn workers(server: &Server) -> BTreeMap<usize, Memory> {
    let mut workers = BTreeMap::new();
    for _ in 0..10_000 {
        let numbers: Vec<usize> = get(server, "memory").split(' ').map(|number| number.parse().unwrap()).collect();
        workers.insert(numbers[0], Memory { malloc: numbers[1], resident: numbers[2] });
        if workers.len() == WORKERS {
            return workers;
        }
    }
    panic!("only {workers:?} answered");
}

#[test]
fn workers_outlive_faults_in_flat_memory_and_come_back_after_a_reload() {
    let user = Command::new("id").arg("-un").succeeds();
    let preloading = php().ini(&format!("opcache.preload_user={user}"));
    let preloading = preloading.ini(&format!("opcache.preload=\"{}\"", script("preload.php").display()));
    let Some(server) = Server::start(preloading) else { return };
    let scenarios = scenario_count(&php());
    let every_scenario = scenarios * 10 * WORKERS;
    serve(&server, scenarios, every_scenario);

    let before = workers(&server);
    serve(&server, scenarios, number_from("PSI_TEST_REQUESTS", 10_000));
    let after = workers(&server);
    println!("before: {before:?}\nafter: {after:?}");
    assert!(before.keys().eq(after.keys()), "{}", server.log());
    for (before, after) in before.values().zip(after.values()) {
        // PHP keeps a varying number of 2 MiB chunks for the next request, but not more than `memory_limit`.
        assert!(after.malloc <= before.malloc + (4 << 10) && after.resident <= before.resident + (8 << 20));
    }

    server.reload();
    serve(&server, scenarios, every_scenario);
    assert!(workers(&server).keys().all(|worker| !after.contains_key(worker)));
    assert!(!server.log().contains("WARNING"), "{}", server.log());
}
