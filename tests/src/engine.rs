//! The ways in which PHP can run a script.

use std::process::Command;
use std::sync::LazyLock;

use crate::command::Verdict;
use crate::flavour::FLAVOUR;
use crate::skip::announce_skip;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Engine {
    Interpreter,
    Opcache,
    /// The tracing JIT, told to compile whatever runs.
    Jit,
}

impl Engine {
    /// All of them, or those in `PSI_TEST_ENGINES`.
    pub fn chosen() -> Vec<Engine> {
        let names = std::env::var("PSI_TEST_ENGINES").unwrap_or("interpreter opcache jit".into());
        assert!(!names.trim().is_empty(), "PSI_TEST_ENGINES is empty; name some of interpreter, opcache and jit");
        let engine = |name| match name {
            "interpreter" => Engine::Interpreter,
            "opcache" => Engine::Opcache,
            "jit" => Engine::Jit,
            _ => panic!("PSI_TEST_ENGINES takes interpreter, opcache and jit, not {name}"),
        };
        names.split_whitespace().map(engine).collect()
    }

    /// For a test that needs this engine. If it was left out, that is announced.
    pub fn is_chosen(self) -> bool {
        let is_chosen = Engine::chosen().contains(&self);
        if !is_chosen {
            announce_skip(&format!("PSI_TEST_ENGINES leaves out {self:?}"));
        }
        is_chosen
    }

    pub fn settings(self) -> Vec<&'static str> {
        // By its path, since a test may have an `extension_dir` of its own.
        static LOAD: LazyLock<String> = LazyLock::new(|| {
            let folder = Command::new(&FLAVOUR.php).args(["-n", "-r", "echo rtrim(PHP_EXTENSION_DIR);"]).succeeds();
            format!("zend_extension=\"{folder}/opcache.so\"")
        });
        let load = (FLAVOUR.version < (8, 5)).then(|| LOAD.as_str());
        // By default opcache passes over a file as new as a test's script.
        let opcache = load.into_iter().chain(["opcache.enable_cli=1", "opcache.file_update_protection=0"]);
        let jit = [
            "opcache.jit=tracing",
            "opcache.jit_buffer_size=32M",
            "opcache.jit_hot_func=1",
            "opcache.jit_hot_loop=1",
            "opcache.jit_hot_return=1",
            "opcache.jit_hot_side_exit=1",
        ];
        match self {
            Engine::Interpreter => Vec::new(),
            Engine::Opcache => opcache.chain(["opcache.jit=disable"]).collect(),
            Engine::Jit => opcache.chain(jit).collect(),
        }
    }
}
