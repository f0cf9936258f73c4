//! The sections of a `.phpt` file. They are bytes, as PHP's strings are.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};

use super::expectation::Expectation;

const SECTIONS: &[&str] = &[
    "TEST",
    "DESCRIPTION",
    "CREDITS",
    "EXTENSIONS",
    "SKIPIF",
    "INI",
    "ENV",
    "ARGS",
    "STDIN",
    "FILE",
    "EXPECT",
    "EXPECTF",
    "CLEAN",
];

pub struct Case {
    pub title: String,
    pub extensions: Vec<String>,
    pub skip_if: Option<Vec<u8>>,
    pub ini: Vec<String>,
    pub env: Vec<(String, String)>,
    pub arguments: Vec<String>,
    pub stdin: Vec<u8>,
    pub script: Vec<u8>,
    pub expectation: Expectation,
    pub clean: Option<Vec<u8>>,
}

impl Case {
    /// `folder` replaces `{PWD}` in settings and variables.
    pub fn parse(text: &[u8], folder: &str) -> Result<Self> {
        let mut sections = split(text)?;
        let mut lines = |name| -> Vec<String> {
            let body = sections.remove(name).unwrap_or_default();
            let body = String::from_utf8_lossy(&body);
            body.lines().map(|line| line.trim().replace("{PWD}", folder)).filter(|line| !line.is_empty()).collect()
        };
        let variable = |line: &String| {
            let (name, value) = line.split_once('=').with_context(|| format!("--ENV-- needs NAME=VALUE: {line}"))?;
            Ok((name.to_owned(), value.to_owned()))
        };
        Ok(Case {
            title: lines("TEST").join(" "),
            extensions: lines("EXTENSIONS"),
            ini: lines("INI").into_iter().filter(|line| !line.starts_with(';')).collect(),
            env: lines("ENV").iter().map(variable).collect::<Result<_>>()?,
            arguments: shlex::split(&lines("ARGS").join(" ")).context("--ARGS-- has an unclosed quote")?,
            skip_if: sections.remove("SKIPIF"),
            stdin: sections.remove("STDIN").unwrap_or_default(),
            script: sections.remove("FILE").context("there is no --FILE-- section")?,
            clean: sections.remove("CLEAN"),
            expectation: match (sections.remove("EXPECT"), sections.remove("EXPECTF")) {
                (Some(text), None) => Expectation::exact(&text),
                (None, Some(text)) => Expectation::format(&text)?,
                _ => bail!("a test needs either --EXPECT-- or --EXPECTF--"),
            },
        })
    }
}

fn split(text: &[u8]) -> Result<BTreeMap<&str, Vec<u8>>> {
    let mut lines = text.split_inclusive(|&byte| byte == b'\n');
    ensure!(lines.next().and_then(heading) == Some("TEST"), "a test must start with --TEST--");
    let (mut sections, mut current) = (BTreeMap::from([("TEST", Vec::new())]), "TEST");
    for line in lines {
        let Some(name) = heading(line) else {
            sections.entry(current).or_default().extend(line);
            continue;
        };
        ensure!(SECTIONS.contains(&name), "--{name}-- is not supported; the sections are {}", SECTIONS.join(", "));
        ensure!(sections.insert(name, Vec::new()).is_none(), "--{name}-- appears twice");
        current = name;
    }
    Ok(sections)
}

fn heading(line: &[u8]) -> Option<&str> {
    let name = str::from_utf8(line).ok()?.trim_end().strip_prefix("--")?.strip_suffix("--")?;
    (!name.is_empty() && name.bytes().all(|byte| byte.is_ascii_uppercase() || byte == b'_')).then_some(name)
}
