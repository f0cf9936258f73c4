//! Expands files of a corpus with the real Clang, and writes those that psi accepts as Rust, for `./accepted`.

#[path = "../fuzz_targets/canned.rs"]
mod canned;

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use psi_clang::Request;
use psi_compiler::Environment;

fn main() -> io::Result<()> {
    let [corpus, output, count] = env::args().skip(1).collect::<Vec<_>>().try_into().expect("CORPUS OUTPUT COUNT");
    let here = Path::new(env!("CARGO_MANIFEST_DIR"));
    let ask = |request: &Request| {
        let mut request = request.clone();
        request.arguments.push(format!("-I{}", here.join("../tests/fixture/sample").display()));
        psi_clang::read_in_this_process(&request)
    };
    let environment = Environment::without_linker(here, &ask);

    // The fuzzer names its files by their hashes, so these are in no particular order.
    let mut inputs: Vec<PathBuf> =
        fs::read_dir(corpus)?.map(|file| file?.path().canonicalize()).collect::<Result<_, _>>()?;
    inputs.sort();
    canned::prepare();
    let is_promising = |input: &&PathBuf| {
        fs::read_to_string(input).is_ok_and(|text| text.contains("function"))
            && psi_compiler::check_file(input, false, &|request| Ok(canned::answer(request))).is_empty()
    };
    for input in inputs.iter().filter(is_promising).take(count.parse().expect("a number")) {
        let block = format!("#include \"known.h\"\ninclude {input:?};");
        let expansion = psi_compiler::expand_psi(block.parse().expect("tokens"), &environment).to_string();
        if !expansion.contains("compile_error") {
            fs::write(Path::new(&output).join(input.file_name().expect("a file")).with_extension("rs"), expansion)?;
        }
    }
    Ok(())
}
