//! Mutations of whole words and statements. Those of bytes seldom get past the parser.

const WORDS: &str = "int float string bool array mixed callable object self void ?int ?string int|string Iterator resource \
    NULL true 0 1 -1 1.5 \"a\" [] $this $x errno intval strval floatval boolval strlen count arrval objval take keep zval token \
    buffer calloc to_int to_string to_bool to_float to_array to_object to_view to_known format release give return yield \
    defer undo break continue let long double char unsigned + - * / % == != < && || ?? = += .= & !";

/// What a statement can be put in.
const FRAMES: [(&str, &str); 9] = [
    ("while (rand()) {", "}"),
    ("for (int i = 0; i < 2; i++) {", "}"),
    ("foreach ([1, \"a\"] as $x) {", "}"),
    ("if (rand()) {", "} else return;"),
    ("defer {", "}"),
    ("undo {", "}"),
    ("each(callback(n) do {", "return n; });"),
    ("yield 1;", "yield 2;"),
    ("$x = [];", "$x[] = $x;"),
];

pub fn mutated(text: &str, random: &mut fastrand::Rng) -> Option<String> {
    let is_word = |character: char| character.is_alphanumeric() || matches!(character, '_' | '$');
    if random.bool() {
        let mut words: Vec<&str> = text.split_inclusive(|character| !is_word(character)).collect();
        let at = random.choice(0..words.len())?;
        let new = match random.bool() {
            true => random.choice(WORDS.split_whitespace().collect::<Vec<_>>())?,
            false => random.choice(&words)?.trim_end_matches(|character| !is_word(character)),
        };
        let replaced = format!("{new}{}", words[at].trim_start_matches(is_word));
        words[at] = &replaced;
        return Some(words.concat());
    }
    let mut parts: Vec<String> = text.split_inclusive([';', '{']).map(String::from).collect();
    let mut statement = || random.choice((0..parts.len()).filter(|&at| parts[at].ends_with(';')).collect::<Vec<_>>());
    let (at, other) = (statement()?, statement()?);
    match random.u8(..5) {
        0 => parts.swap(at, other),
        1 => parts.insert(at, parts[other].clone()),
        2 => _ = parts.remove(at),
        _ => {
            let (before, after) = random.choice(FRAMES)?;
            parts[at] = format!("{before} {} {after}", parts[at]);
        }
    }
    Some(parts.concat())
}
