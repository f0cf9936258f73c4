//! Compiles the run time's C files against the PHP that ext-php-rs chose.

use std::error::Error;
use std::process::Command;

use ext_php_rs_build::{
    ApiVersion, PHPInfo, emit_check_cfg, emit_php_cfg_flags, emit_rerun_if_env_changed, find_php, path_from_env,
};

const SOURCES: [&str; 18] = [
    "src/zend/layout.c",
    "src/zend/engine.c",
    "src/zend/heap.c",
    "src/zend/callable.c",
    "src/zend/call_sites.c",
    "src/zend/classes.c",
    "src/zend/properties.c",
    "src/zend/property_views.c",
    "src/zend/interfaces.c",
    "src/zend/loop.c",
    "src/zend/vectors.c",
    "src/zend/enums.c",
    "src/zend/streams.c",
    "src/zend/elements.c",
    "src/zend/iterator.c",
    "src/zend/threads.c",
    "src/module/own_libraries.c",
    "src/value/long_double.c",
];

const HEADERS: [&str; 3] = ["src/zend/classes.h", "src/zend/properties.h", "src/zend/thread_stack.h"];

fn main() -> Result<(), Box<dyn Error>> {
    emit_check_cfg();
    emit_rerun_if_env_changed();
    println!("cargo::rerun-if-env-changed=PHP_CONFIG");
    SOURCES.iter().chain(&HEADERS).for_each(|source| println!("cargo::rerun-if-changed={source}"));
    if std::env::var_os("DOCS_RS").is_some() {
        return Ok(());
    }

    let php = PHPInfo::get(&find_php()?)?;
    if php.zend_version()? > ApiVersion::Php85 as u32 {
        let help = "set PHP and PHP_CONFIG to one of those";
        return Err(format!("psi supports PHP 8.1 to 8.5, and this is {}: {help}", php.version()?).into());
    }
    emit_php_cfg_flags(php.zend_version()?.try_into()?);
    for (flag, is_set) in [("php_debug", php.debug()?), ("php_zts", php.thread_safety()?)] {
        if is_set {
            println!("cargo::rustc-cfg={flag}");
        }
    }

    let php_config = path_from_env("PHP_CONFIG").unwrap_or("php-config".into());
    let ask = |option: &str| -> Result<String, Box<dyn Error>> {
        let output = Command::new(&php_config).arg(option).output();
        let output = output.map_err(|error| format!("could not run {}: {error}", php_config.display()))?;
        Ok(String::from_utf8(output.stdout)?.trim().to_owned())
    };
    let (headers, binary) = (ask("--version")?, php.version()?);
    if !headers.split('.').take(2).eq(binary.split('.').take(2)) {
        return Err(format!("php is {binary} but php-config is {headers}: set both PHP and PHP_CONFIG").into());
    }

    cc::Build::new()
        .files(SOURCES)
        .includes(format!(" {}", ask("--includes")?).split(" -I").skip(1))
        .define("_GNU_SOURCE", None)
        .flag_if_supported("-fvisibility=hidden")
        .flag_if_supported("-fno-plt")
        .warnings(false)
        .compile("psi_zend");
    Ok(())
}
