//! A real php-fpm, with opcache and preloading.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::{Child, Command};
use std::time::Duration;
use std::{env, fs, thread};

use psi_tests::{Engine, FLAVOUR, Verdict, announce_skip};
use tempfile::TempDir;

use crate::faults::{assert_ended_by_its_fault, healthy_requests, scenario_count};
use crate::{fastcgi, number_from, php, script};

const WORKERS: usize = 2;
const ORDINARY: &str = r#"served 42 {"id":0,"name":"1!2!","pair":[0,0]}"#;

struct Server {
    master: Child,
    folder: TempDir,
    scenarios: usize,
}

#[derive(Debug)]
struct Memory {
    malloc: usize,
    resident: usize,
}

fn find_fpm() -> Option<PathBuf> {
    let folder = PathBuf::from(Command::new(&FLAVOUR.php_config).arg("--prefix").succeeds()).join("sbin");
    let (major, minor) = FLAVOUR.version;
    [format!("php-fpm{major}.{minor}"), "php-fpm".into()]
        .map(|name| folder.join(name))
        .into_iter()
        .find(|fpm| fpm.exists())
}

impl Server {
    fn start(fpm: PathBuf) -> Server {
        let folder = tempfile::tempdir().unwrap();
        let at = |name| folder.path().join(name).display().to_string();
        let pool = format!("listen = {}\npm = static\npm.max_children = {WORKERS}", at("socket"));
        fs::write(at("conf"), format!("[global]\nerror_log = {}\n[stress]\n{pool}\n", at("log"))).unwrap();

        let user = Command::new("id").arg("-un").succeeds();
        let php = php().engine(Engine::Opcache).ini("hard_timeout=0").ini(&format!("opcache.preload_user={user}"));
        let php = php.ini(&format!("opcache.preload=\"{}\"", script("preload.php").display()));
        let mut command = Command::new(fpm);
        command.args(&php.arguments).args(["--nodaemonize", "--allow-to-run-as-root", "--fpm-config", &at("conf")]);
        let master = command.env("LD_LIBRARY_PATH", FLAVOUR.search_path("LD_LIBRARY_PATH")).spawn().unwrap();
        let server = Server { master, folder, scenarios: scenario_count(&crate::php()) };
        server.wait_until_started(1);
        server
    }

    fn log(&self) -> String {
        fs::read_to_string(self.folder.path().join("log")).unwrap_or_default()
    }

    fn wait_until_started(&self, times: usize) {
        let has_started = (0..6000).any(|_| {
            thread::sleep(Duration::from_millis(10));
            self.log().matches("ready to handle connections").count() == times
        });
        assert!(has_started, "{}", self.log());
    }

    fn signal(&self, name: &str) {
        _ = Command::new("sh").args(["-c", &format!("kill -s {name} {}", self.master.id())]).status();
    }

    fn get(&self, query: &str) -> String {
        let response = fastcgi::get(&self.folder.path().join("socket"), &script("served.php"), query);
        let response = response.unwrap_or_else(|error| panic!("?{query}: {error}\n{}", self.log()));
        healthy_requests(&response, 1)[0].to_owned()
    }

    /// A tenth of the requests end in a fault.
    fn serve(&self, requests: usize) {
        thread::scope(|clients| {
            for _ in 0..WORKERS {
                clients.spawn(|| {
                    for number in 0..requests / WORKERS {
                        match number % 10 {
                            0 => assert_ended_by_its_fault(&self.get(&(number / 10 % self.scenarios).to_string())),
                            _ => assert_eq!(self.get(""), ORDINARY),
                        }
                    }
                });
            }
        });
    }

    /// By process ID.
    fn workers(&self) -> BTreeMap<usize, Memory> {
        let mut workers = BTreeMap::new();
        for _ in 0..10_000 {
            let numbers: Vec<usize> = self.get("memory").split(' ').map(|number| number.parse().unwrap()).collect();
            workers.insert(numbers[0], Memory { malloc: numbers[1], resident: numbers[2] });
            if workers.len() == WORKERS {
                return workers;
            }
        }
        panic!("only {workers:?} answered");
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.signal("TERM");
        _ = self.master.wait();
    }
}

#[test]
fn workers_outlive_faults_in_flat_memory_and_come_back_after_a_reload() {
    let Some(fpm) = find_fpm() else {
        assert!(env::var_os("PHP").is_some(), "php-fpm is not installed; ./dev test installs it");
        return announce_skip("this PHP has no php-fpm");
    };
    if !Engine::Opcache.is_chosen() {
        return;
    }
    let server = Server::start(fpm);
    let every_scenario = server.scenarios * 10 * WORKERS;
    server.serve(every_scenario);

    let before = server.workers();
    server.serve(number_from("PSI_TEST_REQUESTS", 10_000));
    let after = server.workers();
    println!("before: {before:?}\nafter: {after:?}");
    assert!(before.keys().eq(after.keys()), "{}", server.log());
    for (before, after) in before.values().zip(after.values()) {
        // PHP keeps a varying number of 2 MiB chunks for the next request, but not more than `memory_limit`.
        assert!(after.malloc <= before.malloc + (4 << 10) && after.resident <= before.resident + (8 << 20));
    }

    server.signal("USR2");
    server.wait_until_started(2);
    server.serve(every_scenario);
    assert!(server.workers().keys().all(|worker| !after.contains_key(worker)));
    assert!(!server.log().contains("WARNING"), "{}", server.log());
}
