//! Just enough of a FastCGI client to ask php-fpm for a script.

use std::io::{self, Read, Write};
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::time::Duration;

const BEGIN: u8 = 1;
const END: u8 = 3;
const PARAMETERS: u8 = 4;
const INPUT: u8 = 5;
const OUTPUT: u8 = 6;

const AS_RESPONDER: [u8; 8] = [0, 1, 0, 0, 0, 0, 0, 0];

fn record(kind: u8, content: &[u8]) -> Vec<u8> {
    let [high, low] = u16::try_from(content.len()).unwrap().to_be_bytes();
    [&[1, kind, 0, 1, high, low, 0, 0], content].concat()
}

fn parameter((name, value): (&str, &str)) -> Vec<u8> {
    let length = |text: &str| (text.len() as u32 | 1 << 31).to_be_bytes();
    [&length(name), &length(value), name.as_bytes(), value.as_bytes()].concat()
}

/// The response, headers and all.
pub fn get(socket: &Path, script: &Path, query: &str) -> io::Result<String> {
    let script = script.to_str().unwrap();
    let parameters = [("REQUEST_METHOD", "GET"), ("SCRIPT_FILENAME", script), ("QUERY_STRING", query)];
    let parameters = record(PARAMETERS, &parameters.map(parameter).concat());

    let mut stream = UnixStream::connect(socket)?;
    stream.set_read_timeout(Some(Duration::from_secs(60)))?;
    stream
        .write_all(&[record(BEGIN, &AS_RESPONDER), parameters, record(PARAMETERS, &[]), record(INPUT, &[])].concat())?;

    let mut output = Vec::new();
    loop {
        let mut header = [0; 8];
        stream.read_exact(&mut header)?;
        let [_, kind, _, _, high, low, padding, _] = header;
        let length = usize::from(u16::from_be_bytes([high, low]));
        let mut content = vec![0; length + usize::from(padding)];
        stream.read_exact(&mut content)?;
        match kind {
            OUTPUT => output.extend(&content[..length]),
            END => return Ok(String::from_utf8_lossy(&output).into_owned()),
            _ => {}
        }
    }
}
