//! A crate with C libraries of its own.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use psi_tests::{Crate, FLAVOUR, Php, Verdict, assert_contains};

pub struct Project(pub Crate);

pub fn needed_libraries(library: &Path) -> String {
    let section = Command::new("readelf").arg("--dynamic").arg(library).succeeds();
    section.lines().filter(|line| line.contains("(NEEDED)")).collect()
}

impl Project {
    pub fn new(name: &str) -> Project {
        Project(Crate::new(&format!("link_{name}")))
    }

    pub fn at(&self, path: &str) -> PathBuf {
        self.0.folder.join(path)
    }

    /// The block's first line is the crate's second.
    pub fn block(&self, items: &str) -> &Project {
        self.0.write("src/lib.rs", format!("psi::psi! {{\n{items}\n}}\npsi::module!();"));
        self
    }

    pub fn shared(&self, path: &str, code: &str, flags: &[&str]) {
        self.0.write("native.c", code);
        FLAVOUR.compile(&self.at(path), [self.at("native.c").to_str().unwrap()].iter().chain(flags));
    }

    /// The option that gives a library's symbols these versions.
    pub fn versions(&self, script: &str) -> String {
        self.0.write("versions", script);
        format!("-Wl,--version-script={}", self.at("versions").display())
    }

    pub fn archive(&self, path: &str, code: &str, flag: &str) {
        self.0.write("member.c", code);
        FLAVOUR.cc().args(["-c", flag, "member.c"]).current_dir(&self.0.folder).succeeds();
        fs::create_dir_all(self.at(path).parent().unwrap()).unwrap();
        _ = fs::remove_file(self.at(path));
        Command::new("ar").args(["rcs", path, "member.o"]).current_dir(&self.0.folder).succeeds();
    }

    /// In its fields, `${pcfiledir}` is the crate's folder.
    pub fn package(&self, name: &str, fields: &str) {
        self.0.write(format!("{name}.pc"), format!("Name: {name}\nDescription: A library\nVersion: 1\n{fields}\n"));
    }

    /// The crate's folder `search` is on LIBRARY_PATH.
    pub fn cargo(&self) -> Command {
        let mut cargo = self.0.cargo("build");
        cargo.env("PKG_CONFIG_PATH", &self.0.folder).env_remove("PKG_CONFIG_SYSROOT_DIR");
        cargo.env("LIBRARY_PATH", self.at("search"));
        cargo
    }

    pub fn php(&self) -> Php {
        Php::with(&self.0.extension()).env("LD_LIBRARY_PATH", env::join_paths([self.at("search")]).unwrap())
    }

    #[track_caller]
    pub fn gives(&self, code: &str) -> String {
        self.cargo().succeeds();
        self.php().run(code)
    }

    /// On the `lib` in the block's first line.
    #[track_caller]
    pub fn is_refused(&self, message: &str) {
        let errors = self.cargo().fails();
        assert_contains(&errors, message);
        assert_contains(&errors, "--> src/lib.rs:2:");
        assert!(!errors.contains("linking with"), "{errors}");
    }
}
