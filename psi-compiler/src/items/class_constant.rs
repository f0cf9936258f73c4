//! The constants of handle classes.

use super::case_names::{as_identifier, starred};
use super::checker::{Checked, Items};
use super::enums::is_named;
use crate::base::error;
use crate::ir::{ClassId, Constant, Literal};
use crate::syntax::{self, Item, Name};

impl Items<'_> {
    /// Once the other constants and the enums are known.
    pub fn declare_class_constants(&mut self, items: &[Item]) {
        for item in items {
            let Item::Class(class) = item else { continue };
            let Some(id) = self.block.class_at(&class.name) else { continue };
            self.current_class = Some(id);
            for glob in &class.patterns {
                let declared = self.class_pattern(glob, class, id);
                self.report(declared);
            }
            for constant in &class.constants {
                let declared = self.class_constant(constant, id);
                if self.report(declared).is_none() {
                    self.poisoned
                        .extend(["self", &class.name.text].map(|owner| format!("{owner}\\{}", constant.name.text)));
                }
            }
        }
        self.current_class = None;
    }

    /// It passes over a name that is taken, or that the class writes out.
    fn class_pattern(&mut self, glob: &Name, class: &syntax::Class, id: ClassId) -> Checked<()> {
        for (name, value) in self.starred_constants(glob)? {
            let (name, own) = (as_identifier(starred(&glob.text, name)), &mut self.block.classes[id].constants);
            let mut taken = own.iter().map(|other| &other.name).chain(class.constants.iter().map(|other| &other.name));
            if !name.is_empty() && !taken.any(|other| other.text == name) {
                own.push(Constant { docs: String::new(), name: Name::new(name, glob.span), value, is_matched: true });
            }
        }
        Ok(())
    }

    fn class_constant(&mut self, written: &syntax::Constant, id: ClassId) -> Checked<()> {
        let (constant, own) = (self.constant(written)?, &mut self.block.classes[id].constants);
        let Name { text: name, span } = &constant.name;
        if name.eq_ignore_ascii_case("class") || own.iter().any(|other| other.name.text == *name) {
            return Err(error(*span, format!("the class has a `{name}` already")).help("choose another name").into());
        }
        own.push(constant);
        Ok(())
    }

    /// `Class\NAME`, `self\NAME` or `Enum\Case`, of this block.
    pub(super) fn member_constant(&self, written: &str) -> Option<Literal> {
        let (owner, name) = written.rsplit_once('\\')?;
        let mut alike = self.block.classes.indices().filter(|&id| is_named(&self.block.classes[id].name.text, owner));
        let class = match owner {
            "self" | "static" => self.current_class,
            _ => self.own_class(owner).or(alike.next().filter(|_| alike.next().is_none())),
        };
        let mut constants =
            class.into_iter().flat_map(|class| self.block.ancestry(class)).flat_map(|class| &class.constants);
        let constant = constants.find(|constant| constant.name.text == name).map(|constant| constant.value.clone());
        constant.or_else(|| self.own_case(owner, name).map(Literal::Case))
    }
}
