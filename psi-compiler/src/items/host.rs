//! The names that PHP itself has. They differ between versions, so the PHP that the extension is built for is asked.

use std::collections::{HashMap, HashSet};
use std::process::Command;
use std::sync::LazyLock;

use crate::base::{Sink, Topic, error};
use crate::ir::Literal;
use crate::syntax::Name;

/// Empty if PHP does not run, which the run time's build reports.
pub static HOST: LazyLock<Host> = LazyLock::new(|| {
    let php = std::env::var_os("PHP").unwrap_or("php".into());
    let output = Command::new(php).args(["-n", "-r", include_str!("host.php").trim_start_matches("<?php")]).output();
    let mut host = Host::default();
    for line in String::from_utf8_lossy(&output.map(|output| output.stdout).unwrap_or_default()).lines() {
        match line.split(' ').collect::<Vec<_>>()[..] {
            ["function", name] => _ = host.functions.insert(name.to_lowercase()),
            ["class", name] => _ = host.classes.insert(name.to_lowercase()),
            ["constant", name, value] => _ = host.constants.insert(name.into(), value.into()),
            _ => {}
        }
    }
    host
});

#[derive(Default)]
pub struct Host {
    functions: HashSet<String>,
    classes: HashSet<String>,
    /// Each value as `host.php` prints it.
    constants: HashMap<String, String>,
}

impl Host {
    pub fn has_function(&self, name: &str) -> bool {
        self.functions.contains(&name.to_lowercase())
    }

    pub fn has_class(&self, name: &str) -> bool {
        self.classes.contains(&name.to_lowercase())
    }

    /// Defining a constant again with the same value does no harm.
    pub fn has_other_constant(&self, name: &str, value: &Literal) -> bool {
        let printed = match value {
            Literal::Bool(value) => format!("bool:{}", u8::from(*value)),
            Literal::Int(value) => format!("int:{value}"),
            Literal::Float(value) if value.is_nan() => "float:nan".into(),
            Literal::Float(value) => format!("float:{:016x}", value.to_bits()),
            Literal::String(bytes) => bytes.iter().fold("string:".into(), |text, byte| format!("{text}{byte:02x}")),
            Literal::Null | Literal::EmptyArray | Literal::Case(_) => String::new(),
        };
        self.constants.get(name).is_some_and(|own| *own != printed)
    }
}

pub fn check_function_name(Name { text: name, span }: &Name, sink: &mut Sink) {
    let (key, help) = (name.to_lowercase(), format!("put it in a namespace, as in `c::{name}`"));
    if HOST.functions.contains(&key) {
        sink.errors.push(error(*span, format!("PHP already has a function `{name}`")).help(help));
    } else if include_str!("optimized.txt").lines().any(|known| known == key) {
        let message =
            format!("opcache assumes that `{name}` is PHP's own, and its JIT can crash on another result type");
        sink.warn(Topic::NameOfPhp, error(*span, message).help(help));
    }
}
