//! Expands each file of a corpus with the real Clang, and writes those that psi accepts as Rust, for `./accepted`.

use std::path::{Path, PathBuf};
use std::{env, fs};

use psi_clang::Request;
use psi_compiler::Environment;

fn main() -> std::io::Result<()> {
    let mut arguments = env::args_os().skip(1).map(PathBuf::from);
    let output = arguments.next().expect("a folder for the Rust files, and then the inputs");
    let here = Path::new(env!("CARGO_MANIFEST_DIR"));
    let ask = |request: &Request| {
        let headers = format!("-I{}", here.join("../tests/fixture/sample").display());
        psi_clang::read_in_this_process(&Request {
            arguments: [&request.arguments[..], &[headers]].concat(),
            ..request.clone()
        })
    };
    let environment = Environment::without_linker(here, &ask);
    for input in arguments {
        let block = format!("#include \"known.h\"\ninclude {:?};", input.canonicalize()?);
        let expansion = psi_compiler::expand_psi(block.parse().expect("tokens"), &environment).to_string();
        if !expansion.contains("compile_error") {
            fs::write(output.join(input.file_name().expect("a file")).with_extension("rs"), expansion)?;
        }
    }
    Ok(())
}
