//! The words that PHP keeps for itself.

/// What PHP's parser refuses as the name of a function, a class or a constant. An extension may still register these.
const KEYWORDS: &str = "abstract and array as break callable case catch class clone const continue declare default die \
    do echo else elseif empty enddeclare endfor endforeach endif endswitch endwhile eval exit extends final finally fn \
    for foreach function global goto if implements include include_once instanceof insteadof interface isset list \
    match namespace new or print private protected public readonly require require_once return static switch throw \
    trait try unset use var while xor yield";

const VALUES: &str = "true false null";

const TYPES: &str = "array bool callable float int iterable mixed never object parent self static string void";

fn is_among(words: &str, name: &str) -> bool {
    words.split(' ').any(|word| word.eq_ignore_ascii_case(name))
}

pub fn is_keyword(name: &str) -> bool {
    is_among(KEYWORDS, name)
}

/// Whether PHP source cannot declare a constant of this name.
pub fn is_keyword_or_value(name: &str) -> bool {
    is_keyword(name) || is_among(VALUES, name)
}

/// Whether not even an extension can have a class of this name, in any namespace.
pub fn is_type(name: &str) -> bool {
    is_among(TYPES, name) || is_among(VALUES, name)
}
