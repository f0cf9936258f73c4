//! `throw`.

use super::convert::Want;
use super::lowering::Lowering;
use crate::base::error;
use crate::ir::*;
use crate::items::{Checked, Slot, Stop};
use crate::syntax;

impl Lowering<'_, '_> {
    pub fn throw(&mut self, written: &syntax::Throw) -> Checked<Step> {
        if let Some(keyword) = self.ordered.as_ref().and_then(|body| body.context.cleanup) {
            let help = "check before the block ends, and throw there";
            return Err(error(written.class.span, format!("`{keyword}` cannot hold a `throw`")).help(help).into());
        }
        // The class is checked by itself, so that one build reports both mistakes.
        let class = self.attempt(|this| this.items.exception_class(&written.class));
        if self.is_ordered() || !written.properties.is_empty() {
            return self.throw_values(class.ok_or(Stop::Silent)?, written);
        }
        let message = self.attempt(|this| this.value(&written.message, &Slot::of(&types::c_string(true))));
        let code = match &written.code {
            Some(code) => self.value(code, &Slot::of(&types::int64()))?,
            None => Expr::new(types::int64(), ExprKind::Int(0)),
        };
        let (class, message) = class.zip(message).ok_or(Stop::Silent)?;
        Ok(Step::Throw(Throw::Exception { class, message: Box::new(message.or_null()), code: Box::new(code) }))
    }

    fn throw_values(&mut self, class: String, written: &syntax::Throw) -> Checked<Step> {
        let (mut values, mut properties) = (Values::default(), Vec::new());
        self.add_value(&mut values, &written.message, |out| {
            Want::typed(out, Hint::or_null(PhpType::String), "a message")
        })?;
        match &written.code {
            Some(code) => {
                self.add_value(&mut values, code, |out| Want::typed(out, Hint::of(PhpType::Int), "a code"))?
            }
            None => _ = self.ir.next_value(&mut values),
        }
        for (name, value) in &written.properties {
            if properties.contains(&name.text) {
                return Err(error(name.span, format!("`{}` is given twice", name.text))
                    .help("remove one of them")
                    .into());
            }
            let hint = self.items.property_type(&class, name)?;
            self.add_value(&mut values, value, |out| Want::typed(out, hint, &format!("`${}`", name.text)))?;
            properties.push(name.text.clone());
        }
        Ok(Step::Throw(Throw::Values { class, properties, values }))
    }
}
