/// Whether `name` matches `pattern`, in which `*` is any run of characters and `?` is any one.
pub fn glob_matches(pattern: &str, name: &str) -> bool {
    glob_captures(pattern, name).is_some()
}

/// What each `*` stands for, if `name` matches.
pub fn glob_captures<'n>(pattern: &str, name: &'n str) -> Option<Vec<&'n str>> {
    let (pattern, bytes) = (pattern.as_bytes(), name.as_bytes());
    let (mut p, mut n) = (0, 0);
    // Each with the position after it in the pattern.
    let mut stars: Vec<(usize, std::ops::Range<usize>)> = Vec::new();
    while n < bytes.len() {
        match pattern.get(p) {
            Some(b'*') => {
                p += 1;
                stars.push((p, n..n));
            }
            Some(&byte) if byte == b'?' || byte == bytes[n] => (p, n) = (p + 1, n + 1),
            _ => {
                let (after_star, run) = stars.last_mut()?;
                run.end += 1;
                (p, n) = (*after_star, run.end);
            }
        }
    }
    let runs = || stars.into_iter().map(|(_, run)| name.get(run).unwrap_or_default()).collect();
    pattern[p..].iter().all(|&byte| byte == b'*').then(runs)
}

#[cfg(test)]
mod tests {
    use super::{glob_captures, glob_matches};

    #[test]
    fn each_star_captures_its_run() {
        assert_eq!(glob_captures("git_*_is_*", "git_tree_entry_is_valid"), Some(vec!["tree_entry", "valid"]));
        assert_eq!(glob_captures("*_new", "a_new_new"), Some(vec!["a_new"]));
    }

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
