//! The words that PHP source cannot use as names.

const KEYWORDS: &str = "abstract and array as break callable case catch class clone const continue declare default die \
    do echo else elseif empty enddeclare endfor endforeach endif endswitch endwhile eval exit extends false final \
    finally fn for foreach function global goto if implements include include_once instanceof insteadof interface \
    isset list match namespace new null or print private protected public readonly require require_once return static \
    switch throw trait true try unset use var while xor yield";

const TYPES: &str = "bool float int iterable mixed never object parent self string void";

pub fn is_keyword(name: &str) -> bool {
    KEYWORDS.split(' ').any(|word| word.eq_ignore_ascii_case(name))
}

pub fn is_reserved_class_name(name: &str) -> bool {
    is_keyword(name) || TYPES.split(' ').any(|word| word.eq_ignore_ascii_case(name))
}
