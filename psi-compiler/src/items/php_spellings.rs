//! What to write in place of a PHP function that a body has an expression for.

pub fn instead_of(function: &str) -> Option<&'static str> {
    Some(match function.to_lowercase().as_str() {
        "isset" | "array_key_exists" => "write `$array[key] ?? otherwise`, or `($array[key] ?? NULL) != NULL`",
        "empty" => "write `!$x`, or `!($array[key] ?? false)`",
        "unset" => "assign `NULL`, or build an array without that key",
        "array" => "write `[a, b]`",
        "array_push" => "write `$array[] = value;`, in a `do` body",
        "array_map" | "array_filter" | "array_values" | "array_keys" | "array_merge" | "array_sum" | "in_array"
        | "implode" => "write `foreach ($array as $key => $value)`, in a `do` body",
        "intdiv" => "write `a / b`, which on integers is C's",
        "ord" => "write `(unsigned char) $text[0]`, in a `do` body",
        "chr" => "write `to_string((unsigned char) value)`",
        _ => return None,
    })
}
