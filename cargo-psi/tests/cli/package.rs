use std::fs;

use serde_json::{Value, json};

use crate::sandbox::{PHP, PHP_CONFIG, Sandbox, Verdict, assert_contains};

#[test]
fn both_of_pies_ways_give_a_working_extension() {
    let sandbox = Sandbox::new("package");
    sandbox.create("parcel", "");
    let about = "publish = false\nrepository = \"https://example.com/Acme/parcel\"\nlicense = \"MIT OR Zlib\"";
    sandbox.write("parcel/Cargo.toml", sandbox.read("parcel/Cargo.toml").replace("publish = false", about));
    let report = sandbox.psi("parcel", "package").succeeds().stderr;
    for line in
        ["`php-psi` comes from a folder on this machine", "Needs glibc 2.", "PIE 1.4 or later: pie install acme/parcel"]
    {
        assert_contains(&report, line);
    }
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
    assert_eq!(composer["require"]["php"], ">=8.1 <8.6");

    let repositories = json!([{ "type": "path", "url": "../parcel/stubs" }, { "packagist.org": false }]);
    sandbox.write("app/composer.json", json!({ "repositories": repositories }).to_string());
    let mut composer = sandbox.command("composer", "app");
    // It needs the machine's extensions.
    composer.env_remove("PHPRC").env_remove("PHP_INI_SCAN_DIR").env("COMPOSER_HOME", sandbox.path("composer"));
    composer.args(["require", "--no-interaction", "--no-audit", "--dev", "acme/parcel-stubs:@dev"]).succeeds();
    assert_contains(&sandbox.read("app/vendor/acme/parcel-stubs/parcel.stub.php"), "function hypot(");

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
    let option = format!("--with-php-config={}", PHP_CONFIG.display());
    let complaints = sandbox.command("sh", "parcel").args(["configure", &option]).succeeds().stderr;
    assert!(!complaints.contains("shtool"), "{complaints}");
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

#[test]
fn a_static_package_runs_where_its_library_cannot_be_loaded() {
    let sandbox = Sandbox::new("static");
    sandbox.copy_example("zstd");
    let loads = || {
        let (name, _) = sandbox.snapshot("psi_zstd/dist").pop_first().unwrap();
        let mut archive = zip::ZipArchive::new(fs::File::open(sandbox.path(&name)).unwrap()).unwrap();
        archive.extract(sandbox.path("php/extensions")).unwrap();
        let mut php = sandbox.command(&*PHP, ".");
        php.env("LD_LIBRARY_PATH", sandbox.path("broken")).args(["-d", "extension=psi_zstd", "-r"]);
        php.arg(
            "echo extension_loaded('psi_zstd') ? (new zstd\\Decompressor())->add((new zstd\\Compressor())->finish('there and back')) : 'not loaded';",
        );
        php.succeeds().stdout
    };
    sandbox.write("broken/libzstd.so.1", "");

    assert_contains(&sandbox.psi("psi_zstd", "package").succeeds().stderr, ", libzstd.so.1");
    assert_contains(&loads(), "not loaded");

    let report = sandbox.psi("psi_zstd", "package --static").succeeds().stderr;
    assert!(regex::Regex::new(r"Needs glibc [\d.]+ or later\n").unwrap().is_match(&report), "{report}");
    assert_eq!(loads(), "there and back");
}

#[test]
fn a_path_of_this_machine_is_refused() {
    let sandbox = Sandbox::new("local");
    sandbox.create("local", "");
    sandbox.write("local/one.c", "int one(void) { return 1; }");
    sandbox.command("cc", "local").args(["-shared", "-fPIC", "one.c", "-o", "libone.so"]).succeeds();
    for kind in ["function", "optional function"] {
        sandbox.write("local/local.psi", format!("lib \"./libone.so\"; int one(void); {kind} one(): int => one();"));
        sandbox.psi("local", "package").fails_with("libone.so, which is a path of this machine");
    }
    sandbox.psi("local", "package --target riscv64gc-unknown-linux-gnu").fails_with("does not build for riscv64gc");
    assert!(!sandbox.path("local/dist").exists() && !sandbox.path("local/composer.json").exists());
}
