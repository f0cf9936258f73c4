//! PHP constants, and the constant expressions of defaults.

use psi_clang::{Category, Constant as C, Value, glob_matches, literal};

use super::checker::{Checked, Items, Stop};
use super::host::HOST;
use super::signature::fit;
use crate::base::error;
use crate::c::OWN_PREFIX;
use crate::ir::{Case, Constant, Hint, Literal, PhpType};
use crate::syntax::lex::{Number, parse_number};
use crate::syntax::{self, Atom, ConstantExpr, Item, Name, Pattern};

const SCALARS_ONLY: &str = "a constant is an `int`, `float`, `string` or `bool`";

/// A constant's namespace ignores letter case, and its own name does not.
fn key(name: &str) -> String {
    name.rsplit_once('\\').map_or(name.into(), |(namespace, name)| format!("{}\\{name}", namespace.to_lowercase()))
}

impl<'a> Items<'a> {
    pub fn declare_constants(&mut self, items: &[Item]) {
        // Patterns first: they need nothing, and the others may refer to what they define.
        for item in items {
            if let Item::Pattern(pattern) = item {
                let checked = self.pattern(pattern);
                self.report(checked);
            }
        }
        for item in items {
            if let Item::Constant(constant) = item {
                let checked = self.constant(constant).and_then(|constant| self.define(constant));
                if self.report(checked).is_none() {
                    self.poisoned.insert(constant.name.text.clone());
                }
            }
        }
    }

    pub(super) fn constant(&mut self, constant: &syntax::Constant) -> Checked<Constant> {
        let mut value = match self.literal(&constant.value)? {
            Literal::Case(Case { value: Some(value), .. }) => Literal::Int(value),
            value => value,
        };
        if let Some(written) = &constant.ty {
            let ty = match self.hint(written, None) {
                Ok(Hint {
                    ty: ty @ (PhpType::Int | PhpType::Float | PhpType::String | PhpType::Bool),
                    nullable: false,
                    or_false: false,
                }) => ty,
                _ => return Err(error(written.span, SCALARS_ONLY).help("write one of these, or no type").into()),
            };
            let as_bool = |value| {
                if let (Literal::Int(value), PhpType::Bool) = (&value, &ty) {
                    Literal::Bool(*value != 0)
                } else {
                    value
                }
            };
            value = fit(as_bool(value.clone()), &ty).ok_or_else(|| {
                let message = format!("expected a constant of type `{ty}`, found `{}`", value.type_name());
                error(constant.value.span, message).help("change the constant's type, or leave it out")
            })?;
        }
        if matches!(value, Literal::Null | Literal::EmptyArray) {
            return Err(error(constant.value.span, SCALARS_ONLY).help("give it such a value").into());
        }
        Ok(Constant { docs: constant.docs.clone(), name: constant.name.clone(), value, is_matched: false })
    }

    /// The same as [`Items::matching`] for a glob with one `*`, in the order of their definitions.
    pub(super) fn starred_constants(&self, glob: &Name) -> Checked<Vec<(&'a String, Literal)>> {
        if glob.text.matches('*').count() != 1 {
            let help = "write it as in `\"PREFIX_*\"`";
            return Err(error(glob.span, "this pattern needs exactly one `*`, which matches the names")
                .help(help)
                .into());
        }
        let mut constants = self.matching(glob)?;
        constants.sort_by_cached_key(|(name, _)| self.facts.matched.iter().position(|other| other == *name));
        Ok(constants)
    }

    /// There is at least one.
    fn matching(&self, glob: &Name) -> Checked<Vec<(&'a String, Literal)>> {
        let matching = self.facts.values.iter().filter(|(name, _)| {
            glob_matches(&glob.text, name)
                && !name.starts_with(OWN_PREFIX)
                && self.facts.names.get(*name) != Some(&Category::Variable)
        });
        // A flag in the top bit is still a flag, so it wraps, as in PHP's own extensions.
        let constants: Vec<_> = matching
            .filter_map(|(name, value)| {
                Some((name, to_literal(value)?.unwrap_or_else(|wide| Literal::Int(wide as i64))))
            })
            .collect();
        if constants.is_empty() && self.poisoned.iter().any(|name| glob_matches(&glob.text, name)) {
            return Err(Stop::Silent);
        }
        if constants.is_empty() {
            let message = format!("no macro or enumerator with a constant value matches `{}`", glob.text);
            return Err(error(glob.span, message)
                .help("`#include` the header that defines them; letter case matters")
                .into());
        }
        Ok(constants)
    }

    fn pattern(&mut self, Pattern { glob, namespace }: &Pattern) -> Checked<()> {
        self.matching(glob)?.into_iter().try_for_each(|(name, value)| {
            let name =
                Name::new(if namespace.is_empty() { name.clone() } else { format!("{namespace}\\{name}") }, glob.span);
            self.define(Constant { docs: String::new(), name, value, is_matched: true })
        })
    }

    fn define(&mut self, constant: Constant) -> Checked<()> {
        match self.php_constant(&constant.name.text) {
            Some(_) if constant.is_matched => Ok(()),
            None if HOST.has_other_constant(&constant.name.text, &constant.value) => {
                let taken = error(
                    constant.name.span,
                    format!("PHP already has a `{}`, with another value", constant.name.text),
                );
                if constant.is_matched { Ok(()) } else { Err(taken.help("choose another name or namespace").into()) }
            }
            Some(_) => {
                let twice =
                    error(constant.name.span, format!("the constant `{}` is defined twice", constant.name.text));
                Err(twice.help("remove or rename one of them").into())
            }
            None => {
                self.constants.insert(key(&constant.name.text), self.block.constants.len());
                self.block.constants.push(constant);
                Ok(())
            }
        }
    }

    pub fn php_constant(&self, name: &str) -> Option<Literal> {
        let own = self.constants.get(&key(name)).map(|&index| self.block.constants[index].value.clone());
        own.or_else(|| self.member_constant(name))
    }

    pub fn literal(&mut self, expr: &ConstantExpr) -> Checked<Literal> {
        let beyond = |value: i128| {
            let help = "cast it to `int64_t` to keep its bits, or to `double`";
            Stop::from(error(expr.span, format!("{value} does not fit in a PHP `int`")).help(help))
        };
        if let Some(simple) = self.without_clang(&expr.atoms) {
            return simple.map_err(beyond);
        }
        let words: Vec<String> = expr.atoms.iter().map(|atom| self.as_c(atom)).collect::<Checked<_>>()?;
        let text = self.sources.text(expr.span);
        match self.probe(&words.join(" "))? {
            Ok(value) => {
                let unfit = || {
                    error(expr.span, format!("`{text}` is not a constant number or string"))
                        .help("its value must be known when the extension is built")
                };
                to_literal(value).ok_or_else(unfit)?.map_err(beyond)
            }
            Err(complaint) => {
                let is_unknown = |name: &&Name| complaint.contains(&format!("undeclared identifier '{}'", name.text));
                let mut names =
                    expr.atoms.iter().filter_map(|atom| if let Atom::Name(name) = atom { Some(name) } else { None });
                Err(match names.find(is_unknown) {
                    Some(name) => self.unknown_constant(name),
                    None => error(expr.span, format!("`{text}` is not a constant expression"))
                        .note(complaint.replace('\'', "`"))
                        .into(),
                })
            }
        }
    }

    fn unknown_constant(&self, name: &Name) -> Stop {
        self.unknown(&name.text, || {
            let own = self.block.constants.iter().map(|constant| self.as_written(&constant.name.text, name));
            let candidates = self.names_of(&[Category::Macro, Category::Enumerator]).map(String::from).chain(own);
            let written = self.sources.text(name.span);
            error(name.span, format!("unknown constant `{written}`")).suggest(
                &written,
                candidates,
                "`#include` the header that defines it",
            )
        })
    }

    /// Most defaults are one literal or one name, and need no second run of Clang.
    fn without_clang(&self, atoms: &[Atom]) -> Option<Result<Literal, i128>> {
        let number = |text: &str, sign: i8| match parse_number(text).ok()? {
            Number::Int { value, unsigned_bits } if sign > 0 || unsigned_bits.is_none() => {
                Some(int(value * i128::from(sign)))
            }
            Number::Int { .. } => None,
            Number::Float(value) => Some(Ok(Literal::Float(value * f64::from(sign)))),
        };
        match atoms {
            [Atom::Name(name)] => match name.text.to_lowercase().as_str() {
                "null" => Some(Ok(Literal::Null)),
                word @ ("true" | "false") => Some(Ok(Literal::Bool(word == "true"))),
                _ => self.facts.values.get(&name.text).and_then(to_literal).or(self.php_constant(&name.text).map(Ok)),
            },
            [Atom::Text(text)] => match text.strip_prefix('"').and_then(|text| text.strip_suffix('"')) {
                Some(text) => literal::unescape(text).ok().map(|bytes| Ok(Literal::String(bytes))),
                None => number(text, 1),
            },
            [Atom::Text(minus), Atom::Text(text)] if minus == "-" => number(text, -1),
            [Atom::Text(open), Atom::Text(close)] if open == "[" && close == "]" => Some(Ok(Literal::EmptyArray)),
            _ => None,
        }
    }

    fn as_c(&self, atom: &Atom) -> Checked<String> {
        let name = match atom {
            Atom::Text(text) => return Ok(text.clone()),
            Atom::Name(name) if self.facts.names.contains_key(&name.text) => return Ok(name.text.clone()),
            Atom::Name(name) => name,
        };
        Ok(match self.without_clang(std::slice::from_ref(atom)) {
            Some(Ok(Literal::Bool(value))) => u8::from(value).to_string(),
            Some(Ok(Literal::Int(value) | Literal::Case(Case { value: Some(value), .. }))) => {
                format!("((long long) {}ULL)", value.cast_unsigned())
            }
            Some(Ok(Literal::Float(value))) => format!("({})", Literal::Float(value)),
            Some(Ok(Literal::String(bytes))) => literal::quote(&bytes),
            _ if name.text.contains('\\') => {
                return Err(self.unknown_constant(name));
            }
            _ => name.text.clone(),
        })
    }
}

fn int(value: i128) -> Result<Literal, i128> {
    i64::try_from(value).map(Literal::Int).map_err(|_| value)
}

/// `Err` has an integer beyond PHP's.
fn to_literal(value: &Value) -> Option<Result<Literal, i128>> {
    Some(match value.constant.as_ref()? {
        C::Int(_) if value.ty.is_pointer() => return None,
        C::Int(number) if matches!(value.ty.kind, psi_clang::Kind::Bool) => Ok(Literal::Bool(*number != 0)),
        C::Int(number) => int(*number),
        C::Float(number) => Ok(Literal::Float(*number)),
        C::String(bytes) => Ok(Literal::String(bytes.clone())),
    })
}
