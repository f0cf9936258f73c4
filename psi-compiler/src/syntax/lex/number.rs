//! Number literals, by C's rules: Rust would read `0644` as decimal.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Number {
    /// `unsigned_bits` is the width of its C type, if that is unsigned.
    Int {
        value: i128,
        unsigned_bits: Option<u32>,
    },
    Float(f64),
}

pub fn parse_number(text: &str) -> Result<Number, String> {
    let lower = text.to_ascii_lowercase();
    let advice = if text.contains('_') { ", which has no `_` in its numbers" } else { "" };
    let invalid = || format!("`{text}` is not a number in C{advice}");
    let (radix, digits) = match (lower.strip_prefix("0x"), lower.strip_prefix("0b")) {
        (Some(digits), _) if digits.contains('p') => return hex_float(digits).map(Number::Float).ok_or_else(invalid),
        (Some(digits), _) => (16, digits),
        (_, Some(digits)) => (2, digits),
        _ if lower.contains(['.', 'e']) => {
            let value: f64 = lower.strip_suffix(['f', 'l']).unwrap_or(&lower).parse().map_err(|_| invalid())?;
            return Ok(Number::Float(if lower.ends_with('f') { (value as f32).into() } else { value }));
        }
        _ => (if lower.starts_with('0') { 8 } else { 10 }, lower.as_str()),
    };
    let (digits, suffix) = digits.split_at(digits.find(['u', 'l']).unwrap_or(digits.len()));
    if !["", "u", "l", "ul", "lu", "ll", "ull", "llu"].contains(&suffix) {
        return Err(invalid());
    }
    let value = u64::from_str_radix(digits, radix).map_err(|error| match error.kind() {
        std::num::IntErrorKind::PosOverflow => format!("`{text}` does not fit in 64 bits"),
        _ if radix == 8 && digits.bytes().all(|digit| digit.is_ascii_digit()) => {
            format!("`{text}` starts with 0, so it is octal, which has no digits 8 and 9")
        }
        _ => invalid(),
    })?;
    let bits = if suffix.contains('l') || value > u32::MAX.into() { 64 } else { 32 };
    Ok(Number::Int { value: value.into(), unsigned_bits: suffix.contains('u').then_some(bits) })
}

fn hex_float(text: &str) -> Option<f64> {
    let (mantissa, exponent) = text.split_once('p')?;
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let written: i32 = exponent.strip_suffix(['f', 'l']).unwrap_or(exponent).parse().ok()?;
    let digits = u128::from_str_radix(&format!("{whole}{fraction}"), 16).ok()?;
    let value = scaled(digits, written.checked_sub(4 * i32::try_from(fraction.len()).ok()?)?);
    Some(if exponent.ends_with('f') { (value as f32).into() } else { value })
}

/// `digits` times two to the `exponent`, rounded once.
fn scaled(digits: u128, exponent: i32) -> f64 {
    const LEAST_EXPONENT: i32 = f64::MIN_EXP - f64::MANTISSA_DIGITS as i32;
    let dropped = u32::try_from(LEAST_EXPONENT.saturating_sub(exponent)).unwrap_or(0);
    let kept = digits.checked_shr(dropped).unwrap_or(0);
    if digits == 0 || dropped > u128::BITS {
        return 0.0;
    }
    if dropped > 0 && kept >> f64::MANTISSA_DIGITS == 0 {
        // So small a number's bits count the least one's multiples. A tie goes to the even one.
        let (rest, half) = (digits << (u128::BITS - dropped), 1 << (u128::BITS - 1));
        return f64::from_bits(kept as u64 + u64::from(rest > half || (rest == half && kept % 2 == 1)));
    }
    // The whole power may be out of range although the product is not.
    digits as f64 * 2_f64.powi(exponent / 2) * 2_f64.powi(exponent - exponent / 2)
}

#[cfg(test)]
mod tests {
    use super::{Number, parse_number};

    #[test]
    fn hex_floats_reach_both_ends_of_the_range() {
        for (text, value) in [
            ("0x1.0000000000000p-1022", f64::MIN_POSITIVE),
            ("0x1.00000000000000000000p-1022", f64::MIN_POSITIVE),
            ("0x1.fffffffffffffp1023", f64::MAX),
            ("0x0.0000000000001p-1022", f64::from_bits(1)),
            ("0x1.8p-1074", f64::from_bits(2)),
            ("0x1p-1075", 0.0),
            ("0x1.000000000000000001p-1075", f64::from_bits(1)),
            ("0x0p9999", 0.0),
            ("0x1.0000001p0f", 1.0),
        ] {
            assert_eq!(parse_number(text), Ok(Number::Float(value)), "{text}");
        }
    }

    #[test]
    fn literals_follow_c() {
        let int = |value, unsigned_bits| Ok(Number::Int { value, unsigned_bits });
        assert_eq!(parse_number("0644"), int(0o644, None));
        assert_eq!(parse_number("0"), int(0, None));
        assert_eq!(parse_number("0xFEu"), int(254, Some(32)));
        assert_eq!(parse_number("0b11UL"), int(3, Some(64)));
        assert_eq!(parse_number("1e3"), Ok(Number::Float(1000.0)));
        assert_eq!(parse_number("0.1f"), Ok(Number::Float(0.1_f32.into())));
        assert_eq!(parse_number("0x1.8p1"), Ok(Number::Float(3.0)));
        for wrong in ["08", "1_000", "5usize", "0x", "99999999999999999999"] {
            assert!(parse_number(wrong).is_err(), "{wrong}");
        }
    }
}
