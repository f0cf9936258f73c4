//! A real php-fpm.

use std::path::PathBuf;
use std::process::{Child, Command};
use std::time::Duration;
use std::{env, fs, thread};

use psi_tests::{Engine, FLAVOUR, Php, Verdict, announce_skip};
use tempfile::TempDir;

use crate::{fastcgi, script};

pub const WORKERS: usize = 2;

pub struct Server {
    master: Child,
    folder: TempDir,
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
    /// `None` if there is no php-fpm to test, or opcache is left out of this run.
    pub fn start(php: Php) -> Option<Server> {
        // Under qemu it could not start itself again.
        let Some(fpm) = find_fpm().filter(|_| FLAVOUR.target.is_none()) else {
            assert!(env::var_os("PHP").is_some(), "php-fpm is not installed; ./dev test installs it");
            announce_skip("this PHP has no php-fpm");
            return None;
        };
        if !Engine::Opcache.is_chosen() {
            return None;
        }
        let folder = tempfile::tempdir().unwrap();
        let at = |name| folder.path().join(name).display().to_string();
        let pool = format!("listen = {}\npm = static\npm.max_children = {WORKERS}\nclear_env = no", at("socket"));
        // Without a timeout, a reload kills the workers while they are shutting down.
        let global = format!("error_log = {}\nprocess_control_timeout = 30s", at("log"));
        fs::write(at("conf"), format!("[global]\n{global}\n[stress]\n{pool}\n")).unwrap();

        let mut command = Command::new(fpm);
        command.args(&php.engine(Engine::Opcache).ini("hard_timeout=0").arguments);
        command.args(["--nodaemonize", "--allow-to-run-as-root", "--fpm-config", &at("conf")]);
        command.env("LD_LIBRARY_PATH", FLAVOUR.search_path("LD_LIBRARY_PATH")).env("TALLY_NOTES", at("notes"));
        let server = Server { master: command.spawn().unwrap(), folder };
        server.wait_until_started(1);
        Some(server)
    }

    pub fn log(&self) -> String {
        self.read("log")
    }

    /// What C has written with `tally_note`.
    pub fn notes(&self) -> String {
        self.read("notes")
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.folder.path().join(name)).unwrap_or_default()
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

    pub fn reload(&self) {
        self.signal("USR2");
        self.wait_until_started(2);
    }

    pub fn get(&self, file: &str, query: &str) -> String {
        let response = fastcgi::get(&self.folder.path().join("socket"), &script(file), query);
        response.unwrap_or_else(|error| panic!("?{query}: {error}\n{}", self.log()))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.signal("TERM");
        _ = self.master.wait();
    }
}
