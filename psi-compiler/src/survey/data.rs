use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Survey {
    /// Each C function that a `bind` matches, in the order of their declarations.
    pub entries: Vec<Entry>,
    /// All the C functions that a pattern could match there.
    pub declared: BTreeSet<String>,
    /// All that PHP can run, written or bound.
    pub routines: Vec<Routine>,
    /// Each class that extends another, and that one.
    pub parents: Vec<(String, String)>,
    pub errors: Vec<String>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Entry {
    pub c_name: String,
    /// That of a method has its class.
    pub php_name: String,
    pub fate: Fate,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Fate {
    /// With its impl.
    Bound(String),
    /// A written impl has its PHP name.
    Replaced,
    /// A `free` passes its value to it.
    Frees,
    /// With the reason.
    Skipped(Option<String>),
    /// No linked library has it.
    Lacking,
    Unbound(Vec<Gap>),
}

/// One thing that keeps a function from being bound.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Gap {
    /// The same for all functions that one line would help.
    pub problem: String,
    pub remedy: Remedy,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Remedy {
    /// Facts for `rules`, in which words in capitals are blanks.
    Facts(String),
    /// A whole item, likewise.
    Item(String),
    /// Only a written impl.
    Impl,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Routine {
    pub name: String,
    /// The classes of the handles that a script must have to call it.
    pub needs: Vec<String>,
    /// Those of the handles that a script can get from it.
    pub makes: Vec<String>,
    /// The C functions that it calls.
    pub calls: Vec<String>,
}
