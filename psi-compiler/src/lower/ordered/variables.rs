//! PHP locals. A by-reference argument is one too, whose value goes to the caller when the body ends.

use psi_clang::Type;

use crate::base::{Span, error};
use crate::ir::*;
use crate::items::{Checked, Slot, Stop};
use crate::lower::convert::Want;
use crate::lower::fold::load;
use crate::lower::lowering::Lowering;
use crate::syntax::{self, ExprKind as Syntax, Name, Update};

/// The keys of `$x[a][]`, outermost first.
fn keys_of(target: &syntax::Expr) -> Vec<Option<&syntax::Expr>> {
    match &target.kind {
        Syntax::Index(parts) => [keys_of(&parts[0]), vec![Some(&parts[1])]].concat(),
        Syntax::NextElement(list) => [keys_of(list), vec![None]].concat(),
        _ => Vec::new(),
    }
}

impl Lowering<'_, '_> {
    /// `$x = …`, `$x[key] = …`, `$x .= …` and `$x += …`.
    pub fn change(&mut self, expr: &syntax::Expr) -> Checked<Step> {
        let (update, [target, value]) = match &expr.kind {
            Syntax::Assign(parts) => (None, &**parts),
            Syntax::Update(update, parts) => (Some(*update), &**parts),
            _ => return Err(Stop::Silent),
        };
        if update.is_none() && target.as_variable() == Some("this") {
            return match self.signature.constructs() {
                true => self.assign_this(target, value),
                false => Err(error(target.span, "cannot assign to `$this`").help("only a constructor can").into()),
            };
        }
        let (whole, is_slot) = (target.without_keys(), self.is_slot(target.without_keys()));
        let Some(name) = whole.as_variable().or(is_slot.then_some("")).map(|name| Name::new(name, whole.span)) else {
            return Err(error(target.span, format!("cannot assign to `{}`", self.text(target.span)))
                .help("assign it to a `$variable` first")
                .into());
        };
        let (keys, appends) = (keys_of(target), update == Some(Update::Append));
        let value = match update {
            Some(Update::Compound(operator) | Update::Postfix(operator)) => {
                self.check_repeatable(&keys, expr.span)?;
                &syntax::Expr {
                    kind: Syntax::Binary(operator, Box::new([target.clone(), value.clone()])),
                    span: expr.span,
                }
            }
            Some(Update::Append) | None => value,
        };
        if is_slot && keys.is_empty() && !appends {
            return self.assign_slot(whole, value);
        }
        let mut values = Values::default();
        keys.iter().try_for_each(|key| self.add_key(&mut values, *key))?;
        let declared = self.declared_type(&name);
        self.add_value(&mut values, value, |out| match &declared {
            _ if appends => Want::typed(out, Hint::or_null(PhpType::String), "what `.=` appends"),
            Some(parameter) if keys.is_empty() => Want::argument(out, parameter),
            _ => Want::anything(out),
        })?;
        let hint = match (keys.is_empty(), appends) {
            (false, _) => Hint::of(PhpType::Array),
            (true, true) => Hint::of(PhpType::String),
            (true, false) => self.type_of_last(&values),
        };
        if is_slot {
            return self.change_slot(whole, values, appends, &hint);
        }
        let is_partial = appends || !keys.is_empty();
        if let Some(parameter) = declared.filter(|parameter| is_partial && !parameter.ty.includes(&hint)) {
            return Err(error(
                target.span,
                format!("this gives `${}` the type `{hint}`, but it is declared as `{}`", name.text, parameter.ty),
            )
            .into());
        }
        let local = self.assigned_local(&name, &hint)?;
        if is_partial {
            self.note_read(local);
        }
        Ok(Step::Change { local, values, appends })
    }

    fn check_repeatable(&self, keys: &[Option<&syntax::Expr>], span: Span) -> Checked<()> {
        let has_effect = |part: &syntax::Expr| {
            part.target().is_some()
                || matches!(part.kind, Syntax::Invoke(..) | Syntax::Indirect(..))
                || (part.as_call().is_some() && !part.is_builtin())
        };
        match keys.iter().all(|key| key.is_some_and(|key| !key.descendants().any(has_effect))) {
            true => Ok(()),
            false => {
                Err(error(span, "this would evaluate its key twice").help("put the key in a variable first").into())
            }
        }
    }

    /// An assignment whose value is used.
    pub fn changed_value(&mut self, expr: &syntax::Expr) -> Checked<(Vec<Step>, VariableId)> {
        let target = expr.target().ok_or(Stop::Silent)?;
        if target.as_variable().is_none() && !self.is_slot(target) {
            return Err(error(expr.span, "an assignment to an element has no value")
                .help("make it a statement of its own")
                .into());
        }
        let old =
            matches!(expr.kind, Syntax::Update(Update::Postfix(_), _)).then(|| self.produce(target)).transpose()?;
        let change = vec![self.change(expr)?];
        Ok(match old {
            Some((steps, variable)) => ([steps, change].concat(), variable),
            None => self.php_value(target).map(|(steps, variable)| ([change, steps].concat(), variable))?,
        })
    }

    /// The parameter, if this is the name of a by-reference argument.
    pub fn declared_type(&self, name: &Name) -> Option<Parameter> {
        let local = self.find_variable(&name.text, name.span).ok()?;
        let is_declared = matches!(self.ir.body.variables[local].source, Source::Local(_))
            && !self.inference.keys.contains_key(&local);
        self.signature.parameters.iter().find(|parameter| is_declared && parameter.name.text == name.text).cloned()
    }

    /// The local that is assigned a value of this type, which is new if none of that name is in sight.
    pub fn assigned_local(&mut self, name: &Name, hint: &Hint) -> Checked<VariableId> {
        let Ok(local) = self.find_variable(&name.text, name.span) else {
            if name.text == "this" {
                return Err(error(name.span, "cannot assign to `$this`").help("only a constructor can").into());
            }
            let local = self.new_local(&name.text, hint, None);
            self.names.locals.push((name.text.clone(), local));
            return Ok(local);
        };
        self.check_reach(local, &name.text, name.span)?;
        if !matches!(self.ir.body.variables[local].source, Source::Local(_)) {
            let help = if name.text == "this" {
                "only a constructor can"
            } else {
                "only an ordered body can assign its own arguments"
            };
            return Err(error(name.span, format!("cannot assign to `${}`", name.text)).help(help).into());
        }
        if let Some(known) = self.inference.keys.get(&local).and_then(|key| self.inference.types.get_mut(key)) {
            let joined = known.joined(hint);
            self.inference.has_changed |= std::mem::replace(known, joined.clone()) != joined;
        }
        Ok(local)
    }

    /// One whose type is that of its assignments, of which `hint` is the first.
    fn new_local(&mut self, name: &str, hint: &Hint, start: Option<VariableId>) -> VariableId {
        let key = (self.body().end, name.to_owned());
        let known = self.inference.types.entry(key.clone()).or_insert_with(|| hint.clone());
        *known = known.joined(hint);
        let hint = if known.ty == PhpType::Void { Hint::of(PhpType::Mixed) } else { known.clone() };
        let local = self.local_of(name, hint, start);
        self.inference.keys.insert(local, key);
        local
    }

    fn local_of(&mut self, name: &str, hint: Hint, start: Option<VariableId>) -> VariableId {
        let (local, hint) = (self.ir.body.variables.next_idx(), hint.without_union());
        let rule = if hint.ty == PhpType::Mixed { Rule::Weak } else { Rule::Cast };
        let (argument, path) = start.map_or((0, format!("${name}")), |start| {
            let Variable { argument, path, .. } = &self.ir.body.variables[start];
            (*argument, path.clone())
        });
        let (name, source, memo) = (name.into(), Source::Local(local), self.ir.depth.map(Remembered::InPass));
        self.ir.body.variables.push(Variable {
            name,
            hint,
            source,
            rule,
            argument,
            root: local,
            path,
            memo,
            holder: Holder::Local,
            is_union: false,
        });
        self.body().prologues[0].push(Step::Declare(local, start));
        local
    }

    /// A by-value argument that the body assigns.
    pub fn adopt_value(&mut self, argument: VariableId) {
        let Variable { name, hint, .. } = self.ir.body.variables[argument].clone();
        self.ir.mark_read(argument);
        let local = self.new_local(&name, &hint, Some(argument));
        self.names.variables.push((name, local));
    }

    /// The cleanup that gives the caller its value. It starts as null unless the argument is marked as read.
    pub fn adopt_reference(&mut self, argument: VariableId, parameter: &Parameter) -> Step {
        let hint = if parameter.ty.or_false { Hint::of(PhpType::Mixed) } else { parameter.ty.clone() };
        let check = (hint.ty == PhpType::Float).then(|| Hint::or_null(PhpType::Float));
        let local = self.local_of(&parameter.name.text, hint, Some(argument));
        self.names.variables.push((parameter.name.text.clone(), local));
        let out = self.ir.out();
        let body = vec![Step::Write(out, Output::Variable { variable: local, check, moves: true })];
        let set = Set { argument: argument.index(), reuse: None, out, body, is_last: true };
        Step::defer(vec![Step::only_if(Expr::read(local, Read::IsAssigned), vec![Step::Set(set)])])
    }

    /// The caller's value matters only if the body can read it before it has assigned its own.
    pub fn note_read(&mut self, local: VariableId) {
        let Some(index) = self.ir.body.variables[local].argument.checked_sub(1) else { return };
        if self.signature.parameters[index].passing == Passing::Out && !self.names.assigned.contains(&local) {
            self.signature.parameters[index].passing = Passing::InOut;
            self.ir.mark_read(VariableId::new(index));
        }
    }

    /// Of a whole statement.
    pub fn note_assignment(&mut self, expr: &syntax::Expr) {
        let Syntax::Assign(parts) = &expr.kind else { return };
        let local = parts[0].as_variable().and_then(|name| self.find_variable(name, expr.span).ok());
        self.names.assigned.extend(local);
    }

    /// `&$x`, for a `ty`. It starts as the number that `$x` is, and is assigned back once C has returned.
    pub fn ordered_out_parameter(&mut self, operand: &syntax::Expr, ty: &Type, span: Span) -> Checked<Expr> {
        let (pointee, name) = ty.pointee().zip(operand.as_variable()).ok_or(Stop::Silent)?;
        let local = self.find_variable(name, operand.span)?;
        self.check_reach(local, name, operand.span)?;
        let (address, mut steps) = (self.variable_of(pointee, span)?, Vec::new());
        let Variable { argument, hint, .. } = self.ir.body.variables[local].clone();
        if pointee.is_number() && matches!(hint.ty, PhpType::Int | PhpType::Float | PhpType::Bool | PhpType::Mixed) {
            let (php, read) = Read::for_number(pointee);
            let mut value = Expr::read(local, read.clone());
            if let Some(index) =
                argument.checked_sub(1).filter(|&index| self.signature.parameters[index].passing != Passing::Value)
            {
                let initial = self.ir.variable(name, Hint::of(php), Source::Initial(index), argument);
                let choice = [Expr::read(local, Read::IsAssigned), value.clone(), Expr::read(initial, read)];
                value = Expr::new(value.ty, ExprKind::Conditional(Box::new(choice)));
            }
            steps.push(Step::Store(
                address.clone(),
                Stored::Value(self.convert(value, &Slot::of(pointee), operand)?, None),
            ));
        }
        let change = self.naming(load(address.clone(), pointee), span, |this, value| {
            this.change(&syntax::Expr { kind: Syntax::Assign(Box::new([operand.clone(), value.clone()])), span })
        })?;
        let Some(after_call) = &mut self.body().after_call else {
            let message = format!("`&${name}` must be an argument of a C function, after which `${name}` is assigned");
            let help = format!("point to a C local instead, and assign that to `${name}` once C has written it");
            return Err(error(span, message).help(help).into());
        };
        after_call.push(change);
        Ok(address.after(steps))
    }
}
