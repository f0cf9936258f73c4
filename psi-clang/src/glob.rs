/// Whether `name` matches `pattern`, in which `*` is any run of characters and `?` is any one.
pub fn glob_matches(pattern: &str, name: &str) -> bool {
    let (pattern, name) = (pattern.as_bytes(), name.as_bytes());
    let (mut p, mut n) = (0, 0);
    let mut last_star = None;
    while n < name.len() {
        match (pattern.get(p), last_star) {
            (Some(b'*'), _) => {
                p += 1;
                last_star = Some((p, n));
            }
            (Some(&byte), _) if byte == b'?' || byte == name[n] => (p, n) = (p + 1, n + 1),
            (_, Some((after_star, start))) => {
                (p, n) = (after_star, start + 1);
                last_star = Some((p, n));
            }
            (_, None) => return false,
        }
    }
    pattern[p..].iter().all(|&byte| byte == b'*')
}

#[cfg(test)]
mod tests {
    use super::glob_matches;

    #[test]
    fn stars_and_question_marks() {
        for (pattern, name) in [("Z_*", "Z_OK"), ("*", ""), ("*_MAX", "A_MAX_MAX"), ("E?", "EX"), ("a*b*c", "abbc")] {
            assert!(glob_matches(pattern, name), "{pattern} {name}");
        }
        for (pattern, name) in [("Z_*", "XZ_OK"), ("E?", "E"), ("*_MAX", "A_MAXI"), ("", "a")] {
            assert!(!glob_matches(pattern, name), "{pattern} {name}");
        }
    }
}
