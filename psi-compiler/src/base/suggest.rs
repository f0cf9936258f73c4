//! Wording that many messages share.

/// The candidate that `name` is most likely a slip for.
pub fn nearest<S: AsRef<str>>(name: &str, candidates: impl IntoIterator<Item = S>) -> Option<String> {
    let lower = name.to_lowercase();
    let allowed = (name.trim_start_matches('$').chars().count() / 3).clamp(1, 3);
    let distance = |candidate: &str| {
        (candidate != name && candidate.len().abs_diff(name.len()) <= allowed)
            .then(|| strsim::osa_distance(&lower, &candidate.to_lowercase()))
            .filter(|&distance| distance <= allowed)
    };
    // Of equally near names, the one that starts alike is the likelier.
    let unlike = |candidate: &str| name.len() - name.bytes().zip(candidate.bytes()).take_while(|(a, b)| a == b).count();
    let ranked = candidates.into_iter().filter_map(|candidate| {
        let candidate = candidate.as_ref();
        Some((distance(candidate)?, unlike(candidate), candidate.len().abs_diff(name.len()), candidate.to_owned()))
    });
    ranked.min().map(|(.., candidate)| candidate)
}

/// `` `a`, `b` and `c` ``, cut off if it is long.
pub fn list<S: AsRef<str>>(names: impl IntoIterator<Item = S>, conjunction: &str) -> String {
    const MOST: usize = 24;
    let mut names: Vec<String> = names.into_iter().map(|name| format!("`{}`", name.as_ref())).collect();
    if names.len() > MOST {
        let more = names.split_off(MOST - 1).len();
        names.push(format!("{more} more"));
    }
    match names.split_last() {
        Some((last, rest @ [_, ..])) => format!("{} {conjunction} {last}", rest.join(", ")),
        Some((only, [])) => only.clone(),
        None => "none".into(),
    }
}
