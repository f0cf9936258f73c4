//! Expressions whose value is PHP's. A step gives each a variable, which then converts as any other does.

use super::want::Want;
use crate::base::{Span, error};
use crate::ir::*;
use crate::items::Checked;
use crate::lower::lowering::Lowering;
use crate::syntax::{self, ExprKind as Syntax, ToPhp};

/// Whether evaluating a key has no effect.
fn is_plain(key: &syntax::Expr) -> bool {
    matches!(key.kind, Syntax::String(_) | Syntax::Int { .. } | Syntax::Name(_) | Syntax::Variable(_))
}

impl Lowering<'_, '_> {
    pub fn is_php(&self, expr: &syntax::Expr) -> bool {
        match &expr.kind {
            Syntax::Variable(_) | Syntax::Invoke(..) | Syntax::RequestSlot(_) => true,
            Syntax::Field(..) => self.is_slot(expr),
            Syntax::Index(parts) => self.may_be_array(&parts[0]),
            Syntax::Indirect(callee, _) => {
                self.is_ordered() && self.is_php(callee) && !self.has_type(callee, PhpType::is_handle)
            }
            Syntax::Assign(parts) | Syntax::Update(_, parts) => {
                self.is_ordered()
                    && (self.is_php(&parts[0])
                        || self.is_new_local(&parts[0])
                        || matches!(parts[0].kind, Syntax::NextElement(_)))
            }
            Syntax::Coalesce(parts) => parts.iter().any(|part| self.is_php(part)),
            Syntax::Call(call) if self.items.privates.contains_key(&call.name.text) => true,
            // A choice between plain variables is still one between what C gets of them.
            _ => {
                expr.is_result()
                    || expr.branches().into_iter().any(|branch| branch.as_variable().is_none() && self.is_php(branch))
            }
        }
    }

    fn is_new_local(&self, target: &syntax::Expr) -> bool {
        target.without_keys().as_variable().is_some_and(|name| self.find_variable(name, target.span).is_err())
    }

    fn has_type(&self, expr: &syntax::Expr, is_wanted: fn(&PhpType) -> bool) -> bool {
        self.declared_hint(expr).is_some_and(|hint| is_wanted(&hint.ty))
    }

    /// `[]` after a string or a handle is C's.
    fn may_be_array(&self, expr: &syntax::Expr) -> bool {
        match expr.as_variable().is_some() || self.is_slot(expr) {
            true => self.has_type(expr, |ty| matches!(ty, PhpType::Array | PhpType::Mixed)),
            false => self.is_php(expr) || matches!(expr.kind, Syntax::NextElement(_)),
        }
    }

    /// Whether it is PHP's, and C can have it only through a variable. A choice converts in each branch instead.
    pub fn needs_naming(&self, expr: &syntax::Expr) -> bool {
        let is_released_result = expr.as_to_php().is_some_and(|(builtin, _)| builtin != ToPhp::Format);
        self.is_php(expr)
            && !self.is_named(expr)
            && expr.branches().is_empty()
            && (self.is_ordered() || !is_released_result)
    }

    fn is_named(&self, expr: &syntax::Expr) -> bool {
        expr.as_variable().is_some() || (!self.is_ordered() && matches!(expr.kind, Syntax::Invoke(..)))
    }

    /// `lower` gets a `$variable` in place of any other PHP value. The steps must come before what it gives.
    pub fn with_variable<T>(
        &mut self,
        expr: &syntax::Expr,
        lower: impl FnOnce(&mut Self, &syntax::Expr) -> Checked<T>,
    ) -> Checked<(Vec<Step>, T)> {
        if !self.is_php(expr) || self.is_named(expr) {
            return Ok((Vec::new(), lower(self, expr)?));
        }
        let (steps, variable) = self.php_value(expr)?;
        Ok((steps, self.naming_variable(variable, expr, lower)?))
    }

    pub fn naming_variable<T>(
        &mut self,
        variable: VariableId,
        expr: &syntax::Expr,
        lower: impl FnOnce(&mut Self, &syntax::Expr) -> T,
    ) -> T {
        self.nested(|this| {
            let name = this.named_variable(variable, expr.span);
            lower(this, &name)
        })
    }

    fn named_variable(&mut self, variable: VariableId, span: Span) -> syntax::Expr {
        // No `$name` can be written with brackets.
        let name = format!("({})", variable.index());
        self.names.variables.push((name.clone(), variable));
        syntax::Expr::variable(&name, span)
    }

    /// Any result, as a variable and the steps that give it its value.
    pub fn php_value(&mut self, expr: &syntax::Expr) -> Checked<(Vec<Step>, VariableId)> {
        match &expr.kind {
            _ if self.is_slot(expr) => self.read_slot(expr),
            Syntax::Index(parts) if self.is_php(expr) => self.fetch(parts, expr.span, false),
            // A copy of an array would make the next change of the original copy all of it.
            Syntax::Coalesce(parts)
                if matches!(parts[1].kind, Syntax::Null)
                    && matches!(parts[0].kind, Syntax::Index(_))
                    && self.is_php(&parts[0]) =>
            {
                self.quiet_php_value(&parts[0])
            }
            Syntax::Invoke(..) | Syntax::Indirect(..) if self.is_ordered() && self.is_php(expr) => {
                self.invoke_now(expr)
            }
            Syntax::Assign(_) | Syntax::Update(..) if self.is_php(expr) => self.changed_value(expr),
            _ => match self.as_variable(expr)? {
                Some(variable) => Ok((Vec::new(), variable)),
                None => self.produce(expr),
            },
        }
    }

    /// The same for the left side of `??`.
    pub fn quiet_php_value(&mut self, expr: &syntax::Expr) -> Checked<(Vec<Step>, VariableId)> {
        match &expr.kind {
            Syntax::Index(parts) if self.is_php(expr) => self.fetch(parts, expr.span, true),
            _ => self.php_value(expr),
        }
    }

    pub fn produce(&mut self, expr: &syntax::Expr) -> Checked<(Vec<Step>, VariableId)> {
        let mut values = Values::default();
        self.add_value(&mut values, expr, Want::anything)?;
        let hint = self.type_of_last(&values);
        let variable = self.step_variable(expr.span, hint, Rule::Weak);
        Ok((vec![Step::Produce(variable, values)], variable))
    }

    /// A variable for what the text at `span` gives.
    pub fn step_variable(&mut self, span: Span, hint: Hint, rule: Rule) -> VariableId {
        let (text, is_typed) =
            (self.text(span), !matches!(hint.ty, PhpType::Mixed | PhpType::Void | PhpType::Union(_)));
        let (hint, source, rule) = match is_typed {
            true => (hint, Source::Produced, Rule::Cast),
            false => (Hint::of(PhpType::Mixed), Source::Element, rule),
        };
        let id = self.ir.variable(&text, hint, source, 0);
        let memo = self.ir.depth.filter(|_| self.is_ordered()).map(Remembered::InPass);
        let variable = &mut self.ir.body.variables[id];
        // In a path, `[]` stands for an index.
        *variable = Variable { path: text.replace("[]", "[ ]"), rule, memo, holder: Holder::Step, ..variable.clone() };
        id
    }

    fn fetch(
        &mut self,
        [base, key]: &[syntax::Expr; 2],
        span: Span,
        is_quiet: bool,
    ) -> Checked<(Vec<Step>, VariableId)> {
        // The keys come first, from left to right: their code could free an array that is an element of a local.
        let (mut steps, mut base) = (Vec::new(), base.clone());
        let (key_variable, (more, array)) = self.nested(|this| {
            if !is_plain(key) {
                this.name_keys(&mut base, &mut steps)?;
            }
            let key = (!is_plain(key)).then(|| this.php_value(key)).transpose()?;
            let key = key.map(|(more, variable)| {
                steps.extend(more);
                variable
            });
            Checked::Ok((key, if is_quiet { this.quiet_php_value(&base)? } else { this.php_value(&base)? }))
        })?;
        steps.extend(more);
        if !matches!(self.ir.body.variables[array].hint.ty, PhpType::Array | PhpType::Mixed) {
            return Err(error(base.span, format!("`[]` needs an array, not {}", self.describe(array))).into());
        }
        let mut values = Values::default();
        match key_variable {
            Some(variable) => {
                self.naming_variable(variable, key, |this, key| this.add_value(&mut values, key, Want::key))?
            }
            None => self.add_value(&mut values, key, Want::key)?,
        }
        let step = match &key.kind {
            Syntax::String(_) | Syntax::Int { .. } => format!("[{}]", self.text(key.span).replace("[]", "[ ]")),
            _ => "[]".into(),
        };
        let text = self.text(span);
        let element =
            self.nested(|this| this.element_of(ArraySource { variable: array, casts: false }, &text, &step, false));
        let holder = &mut self.ir.body.variables[element].holder;
        *holder = if *holder == Holder::Call { Holder::Step } else { *holder };
        steps.push(Step::Fetch { array, key: values, element, is_quiet, is_brief: false });
        Ok((steps, element))
    }

    /// Evaluates the keys of `$array[a][b]`, and puts names in their place.
    fn name_keys(&mut self, element: &mut syntax::Expr, steps: &mut Vec<Step>) -> Checked<()> {
        let Syntax::Index(parts) = &mut element.kind else { return Ok(()) };
        let [base, key] = &mut **parts;
        self.name_keys(base, steps)?;
        if !is_plain(key) {
            let (more, variable) = self.php_value(key)?;
            steps.extend(more);
            *key = self.named_variable(variable, key.span);
        }
        Ok(())
    }

    /// Adds a result to `values`.
    pub fn add_value(
        &mut self,
        values: &mut Values,
        expr: &syntax::Expr,
        want: impl FnOnce(OutId) -> Want,
    ) -> Checked<()> {
        let want = want(self.ir.next_value(values));
        values.steps.push(self.output(expr, &want)?);
        Ok(())
    }

    /// `void` stands for null alone.
    pub fn type_of_last(&self, values: &Values) -> Hint {
        let mut hints = Vec::new();
        values.outs.last().into_iter().for_each(|&out| self.written_types(Node::Block(&values.steps), out, &mut hints));
        let own = hints.into_iter().map(|hint| if hint.or_false { Hint::of(PhpType::Mixed) } else { hint });
        own.reduce(|one, other| one.joined(&other)).unwrap_or(Hint::of(PhpType::Void))
    }

    fn written_types(&self, node: Node<'_>, out: OutId, hints: &mut Vec<Hint>) {
        match node.as_step() {
            Some(Step::Write(target, output)) if *target == out => hints.push(self.ir.body.type_of(output)),
            Some(Step::Private(call)) if call.out == out => {
                hints.push(self.items.block.privates[call.function].signature.result.clone())
            }
            Some(Step::Loop(Iteration::Nodes { outs: Some([first, _]), .. }, _)) if *first == out => {
                hints.push(Hint::of(PhpType::Array))
            }
            Some(Step::Follow { body, .. })
                if !Node::Block(body).exprs().any(|expr| matches!(expr.kind, ExprKind::Followed(..))) =>
            {
                self.written_types(Node::Block(body), out, hints);
            }
            _ => node.each_child(&mut |child| self.written_types(child, out, hints)),
        }
    }

    /// A variable as a result. `None` if it must convert by way of C, as a number for a string does.
    pub fn variable_output(&mut self, variable: VariableId, want: &Want) -> Option<Step> {
        let own = &self.ir.body.variables[variable];
        let is_number = matches!(own.hint.ty, PhpType::Bool | PhpType::Int | PhpType::Float);
        if is_number && !self.is_ordered() && own.holder == Holder::Call && !want.hint.ty.is_union() {
            return None;
        }
        let is_sure = own.has_type(&own.hint.ty) && !matches!(own.source, Source::Reference(_) | Source::Keeper);
        let check = match (&own.hint.ty, &want.hint.ty) {
            (_, PhpType::Void) => return None,
            // A float argument may hold an int.
            (PhpType::Float, PhpType::Mixed) => Some(Hint::or_null(PhpType::Float)),
            (PhpType::Enum(_), _) if want.is_key() => return None,
            (_, PhpType::Mixed) => None,
            (ty, _) if is_sure && want.hint.includes(&own.hint) && *ty != PhpType::Float => None,
            (PhpType::Mixed, _) | (PhpType::String | PhpType::Array | PhpType::Object, PhpType::Callable) => {
                Some(want.hint.clone())
            }
            (PhpType::Class(class), PhpType::Class(wanted))
                if [[class, wanted], [wanted, class]]
                    .iter()
                    .any(|[one, other]| self.items.block.descends(one, other) != Some(false)) =>
            {
                Some(want.hint.clone())
            }
            (ty, wanted)
                if wanted.members().contains(ty)
                    || ([ty, wanted].iter().all(|ty| ty.is_handle()) && [ty, wanted].contains(&&PhpType::Object)) =>
            {
                Some(want.hint.clone())
            }
            _ => return None,
        };
        Some(want.write(Output::Variable { variable, check, moves: false }))
    }
}
