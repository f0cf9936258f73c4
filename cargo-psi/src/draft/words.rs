//! What names hint at. A hint may raise a question, but never answers one.

/// Space-separated words.
#[derive(Clone, Copy)]
pub struct Vocabulary(&'static str);

/// Functions that end something's life.
pub const RELEASING: Vocabulary = Vocabulary(
    "free close destroy delete del dispose release cleanup finalize finish fini end unref decref drop put shutdown \
     term terminate deinit uninit dealloc exit abort kill",
);
/// Functions that tend to store a pointer they are given.
pub const KEEPING: Vocabulary =
    Vocabulary("set put ref bind attach register add push insert use init reset static begin start openlog");
pub const CREATING: Vocabulary = Vocabulary("new create make open init");
/// Functions that make a created object usable.
pub const PREPARING: Vocabulary = Vocabulary("init reset setup");
/// Functions that take back what an earlier call did.
pub const UNDOING: Vocabulary = Vocabulary("pop undo unget unread");

pub const PATH: Vocabulary = Vocabulary("path file filename dir directory");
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

    /// The same, but the longer of these also count inside a word, as `close` does in `gzclose`.
    pub fn is_hidden_in(self, name: &str) -> bool {
        let name_in_lower_case = name.to_lowercase();
        self.is_in(name) || self.0.split(' ').any(|known| known.len() > 3 && name_in_lower_case.contains(known))
    }
}

/// `XXH32_freeState` is `xxh`, `free` and `state`.
fn split(name: &str) -> Vec<String> {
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
        for name in ["curl_easy_send", "list_append", "model_size"] {
            assert!(!RELEASING.is_hidden_in(name), "{name}");
        }
    }
}
