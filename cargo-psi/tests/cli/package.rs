use std::fs;

use serde_json::Value;

use crate::sandbox::{PHP, PHP_CONFIG, Sandbox, Verdict, assert_contains};

#[test]
fn both_of_pies_ways_give_a_working_extension() {
    let sandbox = Sandbox::new("package");
    sandbox.create("parcel", "");
    let about = "publish = false\nrepository = \"https://example.com/Acme/parcel\"\nlicense = \"MIT OR Zlib\"";
    sandbox.write("parcel/Cargo.toml", sandbox.read("parcel/Cargo.toml").replace("publish = false", about));
    assert_contains(
        &sandbox.psi("parcel", "package").succeeds().stderr,
        "`php-psi` comes from a folder on this machine",
    );
    let works = |library: &str| {
        let mut php = sandbox.command(&*PHP, ".");
        php.arg(format!("-dextension={}", sandbox.path(library).display())).args(["-r", "echo parcel\\hypot(3, 4);"]);
        assert_eq!(php.succeeds().stdout, "5");
    };

    let composer: Value = serde_json::from_str(&sandbox.read("parcel/composer.json")).unwrap();
    assert_eq!(
        [&composer["name"], &composer["type"], &composer["license"]],
        ["acme/parcel", "php-ext", "(MIT OR Zlib)"]
    );
    assert_eq!(composer["php-ext"]["extension-name"], "parcel");

    let (name, _) = sandbox.snapshot("parcel/dist").pop_first().unwrap();
    let version = sandbox.php("echo PHP_MAJOR_VERSION, '.', PHP_MINOR_VERSION;").succeeds().stdout;
    let pattern =
        format!(r"/php_parcel-0\.1\.0_php{version}-(x86_64|arm64)-(linux|darwin)-\w+(-debug)?-(nts|zts)\.zip$");
    assert!(regex::Regex::new(&pattern).unwrap().is_match(&name), "{name}");
    zip::ZipArchive::new(fs::File::open(sandbox.path(&name)).unwrap())
        .unwrap()
        .extract(sandbox.path("unzipped"))
        .unwrap();
    works("unzipped/parcel.so");

    sandbox.command(PHP_CONFIG.to_str().unwrap().replace("php-config", "phpize"), "parcel").succeeds();
    sandbox
        .command("sh", "parcel")
        .arg("configure")
        .arg(format!("--with-php-config={}", PHP_CONFIG.display()))
        .succeeds();
    sandbox.command("make", "parcel").succeeds();
    let install_root = format!("INSTALL_ROOT={}", sandbox.path("root").display());
    sandbox.command("make", "parcel").args(["install", "CARGO=false", &install_root]).succeeds();
    let extension_dir = sandbox.command(&*PHP_CONFIG, ".").arg("--extension-dir").succeeds().stdout;
    works(&format!("root{extension_dir}/parcel.so"));

    sandbox.write("parcel/config.m4", "edited");
    sandbox.psi("parcel", "package").succeeds();
    assert_eq!(sandbox.read("parcel/config.m4"), "edited");
    sandbox.write("parcel/composer.json", r#"{"type": "library"}"#);
    sandbox.psi("parcel", "package").fails_with("is not of type `php-ext`");
}
