//! Enums and their cases.

use psi_clang::Type;

use super::case_names::{common_prefix, pascal_case, starred};
use super::checker::{Checked, Items, Stop};
use crate::base::{Span, error, list};
use crate::ir::{Case, ClassRef, EnumId, EnumRef, Foreign, Literal, Member, NameKind, PhpType, property_key, types};
use crate::syntax::{self, Atom, Cases, ConstantExpr, Item, Name};

/// `Whence` may stand for `io\Whence`.
pub fn is_named(full: &str, written: &str) -> bool {
    let (full, written) = (full.to_lowercase(), written.to_lowercase());
    full == written || full.ends_with(&format!("\\{written}"))
}

impl Items<'_> {
    /// Once the constants are known.
    pub fn declare_cases(&mut self, items: &[Item]) {
        for item in items {
            let Item::Enum(written) = item else { continue };
            let Some(id) = self.block.enums.position(|own| own.name.span == written.name.span) else { continue };
            let declared = self.cases(written, id);
            if self.report(declared).is_none() {
                self.poisoned.insert(written.name.text.clone());
            }
        }
    }

    fn cases(&mut self, written: &syntax::Enum, id: EnumId) -> Checked<()> {
        let derived = |name: &str, value, span| (Member { docs: String::new(), name: pascal_case(name), value }, span);
        let members: Vec<_> = match &written.source {
            Cases::Pattern(glob) => {
                let ints = self.starred_constants(glob)?.into_iter().filter_map(|(name, value)| {
                    if let Literal::Int(value) = value {
                        Some(derived(starred(&glob.text, name), value, glob.span))
                    } else {
                        None
                    }
                });
                ints.collect()
            }
            Cases::Members(name) => {
                let ty = self.c_type(name)?;
                let Some(members) = ty.enum_key.as_ref().and_then(|key| self.facts.enums.get(key)) else {
                    let help = "match its constants with `for \"PREFIX_*\"`, or write the cases out in braces";
                    return Err(error(name.span, format!("`{ty}` is not a C enum")).help(help).into());
                };
                self.block.enums[id].c_key = ty.enum_key;
                let prefix = common_prefix(&members.iter().map(|(name, _)| name.as_str()).collect::<Vec<_>>());
                members.iter().map(|(own, value)| derived(&own[prefix..], *value as i64, name.span)).collect()
            }
            Cases::Written(name, cases) => {
                let ty = self.c_type(name)?;
                if ty.integer().is_none() {
                    return Err(error(name.span, format!("an enum's values are integers, and `{ty}` is none"))
                        .help("write `for int`")
                        .into());
                }
                self.block.enums[id].c_key = ty.enum_key;
                return cases.iter().try_for_each(|case| self.written_case(case, id));
            }
        };
        for (member, span) in members.into_iter().filter(|(member, _)| !member.name.is_empty()) {
            self.add_member(id, member, span, "write the cases out: `for int { Name = VALUE; … }`")?;
        }
        match self.block.enums[id].members.is_empty() {
            true => {
                Err(error(written.name.span, "none of these constants is an integer, so the enum has no cases").into())
            }
            false => Ok(()),
        }
    }

    fn written_case(
        &mut self,
        syntax::Constant { docs, name, value, .. }: &syntax::Constant,
        id: EnumId,
    ) -> Checked<()> {
        let (Literal::Int(number) | Literal::Case(Case { value: Some(number), .. })) = self.literal(value)? else {
            return Err(error(value.span, "the value of a case is an integer").into());
        };
        if name.text.eq_ignore_ascii_case("class")
            || self.block.enums[id].members.iter().any(|other| other.name == name.text)
        {
            return Err(error(name.span, format!("the enum has a `{}` already", name.text))
                .help("choose another name")
                .into());
        }
        self.add_member(id, Member { docs: docs.clone(), name: name.text.clone(), value: number }, name.span, "")
    }

    fn add_member(&mut self, id: EnumId, member: Member, span: Span, help: &str) -> Checked<()> {
        let members = &mut self.block.enums[id].members;
        match members.iter().find(|other| other.name == member.name) {
            Some(other) if other.value != member.value => {
                return Err(error(span, format!("two constants with different values would be `{}`", member.name))
                    .help(help)
                    .into());
            }
            Some(_) => {}
            None => members.push(member),
        }
        Ok(())
    }

    fn enum_ref(&self, id: EnumId) -> EnumRef {
        EnumRef { name: self.block.enums[id].name.text.clone(), id: Some(id) }
    }

    pub fn own_enum(&self, name: &str) -> Option<EnumRef> {
        self.block.enums.position(|own| own.name.text.eq_ignore_ascii_case(name)).map(|id| self.enum_ref(id))
    }

    /// One of this block, or one that is known to be another's.
    pub(super) fn enum_named(&mut self, name: &Name) -> Option<EnumRef> {
        self.own_enum(&name.text).or_else(|| {
            self.foreign_enums.contains(&name.text.to_lowercase()).then_some(())?;
            let message = format!("`{}` stands for a number here, but is no enum", self.sources.text(name.span));
            let help = "declare it with an `enum` item, or change the type".into();
            self.block.foreign.push(Foreign { name: name.clone(), kind: NameKind::Enum, message, help });
            Some(EnumRef { name: name.text.clone(), id: None })
        })
    }

    /// Blocks cannot see each other, so a class of another is known for an enum only by being used as a number. The block
    /// is then checked again.
    pub fn must_be_enum(&mut self, class: &ClassRef) -> Stop {
        self.foreign_enums.insert(class.name.to_lowercase());
        Stop::Silent
    }

    /// The one that values of this type convert to by themselves.
    pub fn enum_for(&self, ty: &Type) -> Option<EnumRef> {
        if let Some(name) = types::enum_of_case(ty) {
            return self.own_enum(name).or(Some(EnumRef { name: name.into(), id: None }));
        }
        let mut own =
            self.block.enums.indices().filter(|&id| ty.enum_key.is_some() && self.block.enums[id].c_key == ty.enum_key);
        own.next().filter(|_| own.next().is_none()).map(|id| self.enum_ref(id))
    }

    /// `Enum\Case`, of this block.
    pub(super) fn own_case(&self, owner: &str, name: &str) -> Option<Case> {
        let of = self.enum_by_any_name(owner)?;
        let value = self.block.enums[of.id?].members.iter().find(|member| member.name == name)?.value;
        Some(Case { of, name: name.into(), value: Some(value) })
    }

    fn enum_by_any_name(&self, written: &str) -> Option<EnumRef> {
        let mut alike = self.block.enums.indices().filter(|&id| is_named(&self.block.enums[id].name.text, written));
        self.own_enum(written).or(alike.next().filter(|_| alike.next().is_none()).map(|id| self.enum_ref(id)))
    }

    /// For a name that this block does not know. `None` unless it looks like a case.
    pub fn other_case(&mut self, written: &Name) -> Option<Checked<Case>> {
        let (owner, name) = written.text.rsplit_once('\\')?;
        let unknown = error(written.span, format!("`{owner}` has no case `{name}`"));
        if let Some(EnumRef { name: full, id: Some(id) }) = self.enum_by_any_name(owner) {
            let names = self.block.enums[id].members.iter().map(|member| &member.name);
            let help = format!("its first cases are {}", list(names.clone().take(5), "and"));
            return Some(Err(self.unknown(&full, || unknown.suggest(name, names, help))));
        }
        let is_class = |foreign: &&Foreign| {
            matches!(foreign.kind, NameKind::Handle | NameKind::Enum) && is_named(&foreign.name.text, owner)
        };
        let is_own_class = self.block.classes.iter().any(|class| is_named(&class.name.text, owner));
        let could_be_enum =
            owner.rsplit('\\').next()?.starts_with(char::is_uppercase) && name.contains(char::is_lowercase);
        let full = self.block.foreign.iter().find(is_class).map(|foreign| foreign.name.text.clone());
        let full = full.or(could_be_enum.then(|| owner.into())).filter(|_| !is_own_class)?;
        self.foreign_enums.insert(full.to_lowercase());
        let of = self.enum_named(&Name::new(&full, written.span))?;
        let (key, help) =
            (Name::new(property_key(&full, name), written.span), "see the `enum` item that declares it".into());
        self.block.foreign.push(Foreign { name: key, kind: NameKind::Case, message: unknown.message, help });
        Some(Ok(Case { of, name: name.into(), value: None }))
    }

    /// The default of an argument of this type. An enum's may be written as its value.
    pub(super) fn default_of(&mut self, written: &ConstantExpr, ty: &PhpType) -> Checked<Literal> {
        if let [Atom::Name(name)] = &written.atoms[..]
            && self.php_constant(&name.text).is_none()
            && let Some(case) = self.other_case(name)
        {
            return case.map(Literal::Case);
        }
        let (value, own) = (self.literal(written)?, ty.as_enum().and_then(|of| Some((of, &self.block.enums[of.id?]))));
        let (&Literal::Int(number), Some((of, own))) = (&value, own) else { return Ok(value) };
        let case = own.case(number).map(|case| Case { of: of.clone(), name: case.name.clone(), value: Some(number) });
        case.map(Literal::Case).ok_or_else(|| {
            self.unknown(&of.name, || error(written.span, format!("{number} is no case of `{}`", of.name)))
        })
    }
}
