//! What names and comments hint at. A hint may raise a question, but never answers one.

use std::sync::LazyLock;

use psi_clang::Function;
use regex::Regex;

/// Space-separated words.
#[derive(Clone, Copy)]
pub struct Vocabulary(&'static str);

/// Functions that end something's life.
pub const RELEASING: Vocabulary = Vocabulary(
    "free close destroy delete del dispose release cleanup finalize finish fini end unref decref \
    drop shutdown term terminate deinit uninit dealloc unload exit abort kill",
);
/// Those of them that are most likely a destructor, the likeliest first.
pub const DESTROYING: Vocabulary =
    Vocabulary("free destroy unref decref release dispose close delete cleanup finalize abort");
/// Functions that may end a handle along with their real work.
pub const ENDING: Vocabulary = Vocabulary("commit rollback discard cancel put");
/// Functions that only ask.
pub const ASKING: Vocabulary = Vocabulary("get is has can count");
/// Functions that tend to store a pointer they are given.
pub const KEEPING: Vocabulary =
    Vocabulary("set put ref bind attach register add push insert use init reset static begin start openlog");
/// Functions that tend to work on the caller's bytes in place.
pub const BORROWING: Vocabulary = Vocabulary("open memory mem wrap static ref input");
/// Functions that make one object a part of another.
pub const ADOPTING: Vocabulary = Vocabulary("append prepend insert add adopt");
pub const CREATING: Vocabulary = Vocabulary("new create make open init");
/// Functions that make a created object usable.
pub const PREPARING: Vocabulary = Vocabulary("init initialize initialise startup reset setup");
/// Functions that take back what an earlier call did.
pub const UNDOING: Vocabulary = Vocabulary("pop undo unget unread");
/// Functions whose unnamed string is a path.
pub const OPENING: Vocabulary = Vocabulary("open file load path dir");
pub const ERROR: Vocabulary = Vocabulary("error err status code result errstr");

pub const PATH: Vocabulary = Vocabulary("path file filename fname pathname filepath dir dirname directory folder");
/// Outputs that are one number.
pub const ONE: Vocabulary = Vocabulary(
    "remainder quotient exponent exp major minor patch micro rev width height count status error err errnum code valid found \
     ignored pos milliseconds",
);
/// The same in a function that is [`MEASURING`].
pub const MEASURE: Vocabulary =
    Vocabulary("x y z r red green blue alpha offset scale inch flags fd id size countp out handles");
pub const MEASURING: Vocabulary = Vocabulary("get extents flags count parse status perform socket");
/// Functions whose `char *` is most likely the library's own.
pub const DESCRIBING: Vocabulary = Vocabulary("error strerror version name get");
/// Functions whose result is most likely the caller's, beside those that are [`CREATING`].
pub const BUILDING: Vocabulary = Vocabulary("dup copy clone alloc parse finish build load read");
pub const STRIDE: Vocabulary = Vocabulary("stride rows cols columns dim m k");
pub const LABEL: Vocabulary = Vocabulary("name");
pub const FORMAT: Vocabulary = Vocabulary("format fmt");
/// Buffers whose size an algorithm dictates.
pub const SIZED: Vocabulary = Vocabulary("secret nonce iv salt");
pub const COUNT: Vocabulary = Vocabulary("n num count cnt nmemb nitems nelem capacity cap max");
pub const MANY: Vocabulary = Vocabulary("buf buffer array arr vec vector matrix list data dest dst values items");
pub const SELECTOR: Vocabulary = Vocabulary("index idx op variant");
/// Numbers that are bit patterns, whose top bit is no sign.
pub const BITS: Vocabulary = Vocabulary("hash seed code mask flags");

impl Vocabulary {
    /// Whether a word of `name` is one of these.
    pub fn is_in(self, name: &str) -> bool {
        split(name).iter().any(|word| self.0.split(' ').any(|known| word == known))
    }

    /// The same of its last word.
    pub fn ends(self, name: &str) -> bool {
        split(name).last().is_some_and(|last| self.is_in(last))
    }

    /// The position of the first of these that is somewhere in `name`.
    pub fn rank(self, name: &str) -> Option<usize> {
        self.0.split(' ').position(|known| name.to_lowercase().contains(known))
    }

    /// As `is_in`, but the longer of these also count inside a word, as `close` does in `gzclose`.
    pub fn is_hidden_in(self, name: &str) -> bool {
        let name_in_lower_case = name.to_lowercase();
        self.is_in(name) || self.0.split(' ').any(|known| known.len() > 3 && name_in_lower_case.contains(known))
    }
}

/// Whether it sounds as if it frees something, as `get_end_line` does not.
pub fn is_releasing(name: &str) -> bool {
    RELEASING.is_hidden_in(name) && !ASKING.is_in(name)
}

fn says(function: &Function, pattern: &Regex) -> bool {
    let words = function.comment.iter().flat_map(|comment| comment.split_whitespace()).filter(|word| *word != "*");
    pattern.is_match(&words.collect::<Vec<_>>().join(" "))
}

pub fn says_it_frees(function: &Function) -> bool {
    static PATTERN: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(
            r"(?i)\b(frees|destroys|deallocates) (the|a|an|it)\b|\b(handle|object) (is|will be) (freed|destroyed)\.",
        )
        .expect("it is valid")
    });
    says(function, &PATTERN)
}

pub fn speaks_of_arrays(function: &Function) -> bool {
    static PATTERN: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?i)\b(arrays?|elements?|vector|matrix)\b").expect("it is valid"));
    says(function, &PATTERN)
}

pub fn says_caller_frees(function: &Function) -> bool {
    static PATTERN: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?i)caller('s)? (must|should|owns|is responsible|responsibility)|(must|should) be (freed|released)|newly allocated").expect("it is valid")
    });
    says(function, &PATTERN)
}

/// `XXH32_freeState` is `xxh`, `free` and `state`.
pub fn split(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    for (previous, c) in " ".chars().chain(name.chars()).zip(name.chars()) {
        if c.is_uppercase() && previous.is_lowercase() {
            spaced.push(' ');
        }
        spaced.push(if c.is_alphabetic() { c.to_ascii_lowercase() } else { ' ' });
    }
    spaced.split_whitespace().map(String::from).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn short_words_count_only_alone() {
        for name in ["XXH32_freeState", "gzclose_r", "deflateEnd", "sqlite3_close_v2"] {
            assert!(RELEASING.is_hidden_in(name), "{name}");
        }
        for name in ["curl_easy_send", "list_append", "model_size", "node_get_end_line", "mdb_put"] {
            assert!(!is_releasing(name), "{name}");
        }
    }
}
