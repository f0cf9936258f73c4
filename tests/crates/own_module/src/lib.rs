//! psi beside ext-php-rs's own macros. `HOOKS` says whether the hooks are set before `register` or after it.

use std::fs::File;
use std::io::{Write, stdout};
use std::os::fd::AsFd;
use std::sync::LazyLock;

use ext_php_rs::prelude::*;

psi::psi! {
    #include <stdio.h>
    #include <stdlib.h>
    #include <unistd.h>

    const own::FOUR = 4;
    function own::abs(int $value): int => abs($value);
    static int output;
    startup output = dup(1);
    startup dprintf(output, "psi startup\n");
    shutdown dprintf(output, "psi shutdown\n");
}

#[psi::psi_impl(function own::from_rust(int $value): int)]
fn from_rust(value: i64) -> i64 {
    value
}

#[php_function]
fn from_ext_php_rs(value: i64) -> i64 {
    value
}

#[php_const]
const FIVE: i64 = 5;

fn say(event: &str) -> i32 {
    // PHP 8.1 closes standard output before the last hooks run.
    static OUTPUT: LazyLock<File> = LazyLock::new(|| stdout().as_fd().try_clone_to_owned().unwrap().into());
    writeln!(&*OUTPUT, "{event}").unwrap();
    0
}

fn startup(_: i32, _: i32) -> i32 {
    say("startup")
}

extern "C" fn request_startup(_: i32, _: i32) -> i32 {
    say("request startup")
}

extern "C" fn request_shutdown(_: i32, _: i32) -> i32 {
    say("request shutdown")
}

extern "C" fn after_request() -> i32 {
    say("after the request")
}

extern "C" fn shutdown(_: i32, _: i32) -> i32 {
    say("shutdown")
}

fn with_hooks(module: ModuleBuilder) -> ModuleBuilder {
    module
        .request_startup_function(request_startup)
        .request_shutdown_function(request_shutdown)
        .post_deactivate_function(after_request)
        .shutdown_function(shutdown)
}

#[php_module]
#[php(startup = "startup")]
pub fn module(module: ModuleBuilder) -> ModuleBuilder {
    let module = module.function(wrap_function!(from_ext_php_rs)).constant(wrap_constant!(FIVE));
    if std::env::var("HOOKS").is_ok_and(|hooks| hooks == "before") {
        psi::register(with_hooks(module))
    } else {
        with_hooks(psi::register(module))
    }
}
