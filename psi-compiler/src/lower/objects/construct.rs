//! Constructors, `new`, and what a `free` may do.

use crate::base::{Span, error};
use crate::ir::*;
use crate::items::{Broken, Checked, Stop};
use crate::lower::convert::Want;
use crate::lower::lowering::Lowering;
use crate::syntax::{self, Block, ExprKind as Syntax, Name, ToC, ToPhp};

impl Lowering<'_, '_> {
    fn own_class(&self) -> Option<&Class> {
        self.class.map(|class| &self.items.block.classes[class])
    }

    pub fn check_constructor(&self, block: &Block) -> Checked<()> {
        let assigns = |expr: &syntax::Expr| expr.target().and_then(syntax::Expr::as_variable) == Some("this");
        let Some(class) = self.own_class().filter(|class| self.signature.constructs() && !class.members.has_struct)
        else {
            return Ok(());
        };
        if block.descendants().any(assigns) {
            return Ok(());
        }
        let help = format!("write `$this = …;` with the `{}` that C has made", class.c_type);
        Err(error(self.signature.name.span, "this constructor never gives `$this` a pointer").help(help).into())
    }

    /// `$this = written`, in a constructor.
    pub fn assign_this(&mut self, target: &syntax::Expr, written: &syntax::Expr) -> Checked<Step> {
        let this = self.variable("an assignment", target)?;
        if self.ir.body.variables[this].source != Source::This
            || self.own_class().is_some_and(|class| class.members.has_struct)
        {
            let (message, help) = match self.ir.body.variables[this].source {
                Source::This => {
                    ("`$this` is the address of the struct in the object", "assign its fields, or `*$this = …;`")
                }
                _ => ("a stored callback cannot assign to `$this`", "assign it in the constructor itself"),
            };
            return Err(error(target.span, message).help(help).into());
        }
        let (builtin, pointer, owners) = match written.as_to_php() {
            Some((builtin @ (ToPhp::Object | ToPhp::View), [pointer, owners @ ..])) => (builtin, pointer, owners),
            _ if self.is_php(written) => {
                let help = "write `$this = p;`, or `$this = to_object(p, $parent);`";
                return Err(error(written.span, "`$this` takes a C pointer, and this is a PHP value")
                    .help(help)
                    .into());
            }
            _ => (ToPhp::Object, written, &[][..]),
        };
        let (want, value) = (Want::result(&self.ir.body.variables[this].hint), self.subject(pointer)?);
        let Output::Handle(mut handle) = self.new_handle(builtin, value, owners, pointer.span, &want)? else {
            return Err(Stop::Silent);
        };
        handle.adoption = Adoption::Constructed(this);
        let owner = if builtin == ToPhp::View { handle.parents.pop() } else { None };
        let named = if let Syntax::Coalesce(parts) = &pointer.kind { &parts[0] } else { pointer };
        let mut steps = self.with_ownership(want.write(Output::Handle(handle)), named)?;
        steps.extend(owner.map(|owner| Step::Own(Ownership::Give { handle: this, owner, c_has_had_it: true })));
        Ok(Step::Block(steps))
    }

    /// The handle that `keep($x, return)` means. It is made first, and gets its pointer as a constructor's does.
    pub fn unmade_result(&mut self, block: &Block) -> Option<Step> {
        let span = block.descendants().find(|expr| expr.as_variable() == Some(syntax::Expr::RETURNED))?.span;
        let class = self.signature.result.ty.class()?.clone();
        class.id.filter(|&id| !self.items.block.classes[id].members.has_struct)?;
        let mut values = Values::default();
        let out = self.ir.next_value(&mut values);
        values.steps.push(Step::Write(out, Output::Unmade(class.clone())));
        let variable = self.step_variable(span, Hint::of(PhpType::Class(class)), Rule::Cast);
        self.names.variables.push((syntax::Expr::RETURNED.into(), variable));
        Some(Step::Produce(variable, values))
    }

    pub fn has_unmade_result(&self) -> bool {
        self.names.variables.iter().any(|(name, _)| name == syntax::Expr::RETURNED)
    }

    /// `return written;` where that handle is waiting.
    pub fn make_result(&mut self, written: &syntax::Expr) -> Checked<Step> {
        let (want, unmade) =
            (Want::result(&self.signature.result), self.find_variable(syntax::Expr::RETURNED, written.span)?);
        if matches!(written.kind, Syntax::Null | Syntax::Bool(false)) {
            return self.output(written, &want);
        }
        let Some((ToPhp::Object, [pointer, parents @ ..])) = written.as_to_php() else {
            let wrong = error(written.span, "the handle that `keep(…, return)` means must own its pointer");
            return Err(wrong.help("write `return to_object(p);`").into());
        };
        let value = self.subject(pointer)?;
        let Output::Handle(mut handle) = self.new_handle(ToPhp::Object, value, parents, pointer.span, &want)? else {
            return Err(Stop::Silent);
        };
        handle.adoption = Adoption::Returned(unmade);
        let steps = self.with_ownership(want.write(Output::Handle(handle)), pointer)?;
        Ok(want.unless_null(steps, want.on_null(&PhpType::Object, false)))
    }

    /// `new Class(…)`.
    pub fn construction(&mut self, name: &Name, written: &[syntax::Expr], span: Span, want: &Want) -> Checked<Step> {
        if self.items.is_exception(&name.text) {
            let help = format!("to throw it, write `throw {}(message)`", self.text(name.span));
            return Err(error(span, "`new` makes a handle, and not an exception").help(help).into());
        }
        let hint = self.items.hint(&syntax::Hint::of(name.clone()), self.class)?;
        let class = hint.ty.class().ok_or_else(|| error(name.span, format!("`{hint}` is not a class")))?.clone();
        let descends = want.hint.ty.class().map_or(Some(false), |wanted| self.items.block.descends(&class, wanted));
        if descends.is_none() {
            let (mut steps, made) =
                self.produce(&syntax::Expr { kind: Syntax::New(name.clone(), written.to_vec()), span })?;
            steps.extend(self.variable_output(made, want));
            return Ok(Step::Block(steps));
        }
        if !want.hint.includes(&hint) && descends == Some(false) {
            return Err(error(span, format!("`new` gives a `{hint}`, where `{}` is wanted", want.hint)).into());
        }
        // One that another block's class may have left it is checked when it runs.
        let is_known =
            |id: &ClassId| self.items.constructor_of(*id).is_some() || self.items.block.first_foreign(&class).is_none();
        let parameters =
            class.id.filter(is_known).map(|id| self.constructor_parameters(id, written.len(), span)).transpose()?;
        let mut arguments = Values::default();
        for (index, argument) in written.iter().enumerate() {
            let parameter = parameters.as_ref().and_then(|all| all.get(index).or(all.last()));
            self.add_value(&mut arguments, argument, |out| match parameter {
                Some(Parameter { name, ty, .. }) => Want::typed(out, ty.clone(), &format!("`${}`", name.text)),
                None => Want::anything(out),
            })?;
        }
        Ok(want.write(Output::New(class, arguments)))
    }

    fn constructor_parameters(&self, class: ClassId, given: usize, span: Span) -> Checked<Vec<Parameter>> {
        let name = &self.items.block.classes[class].name;
        let Some(Signature { parameters, .. }) = self.items.constructor_of(class) else {
            if self.items.broken.contains(&Broken::Constructor(class)) {
                return Err(Stop::Silent);
            }
            let missing = error(span, format!("`{}` has no constructor", name.text));
            return Err(missing.help("give it a `function __construct(…) do { … }`").into());
        };
        let is_variadic = parameters.last().is_some_and(|last| last.passing == Passing::Variadic);
        let least = parameters.iter().filter(|own| own.default.is_none() && own.passing != Passing::Variadic).count();
        if given < least || (given > parameters.len() && !is_variadic) {
            let (bound, count) = if given < least { ("at least", least) } else { ("at most", parameters.len()) };
            let plural = if count == 1 { "" } else { "s" };
            return Err(error(
                span,
                format!("`{}` takes {bound} {count} argument{plural}, but is given {given}", name.text),
            )
            .into());
        }
        match parameters.iter().take(given).find(|parameter| parameter.passing == Passing::Out) {
            Some(reference) => Err(error(span, format!("only a script can pass `&${}`", reference.name.text)).into()),
            None => Ok(parameters.clone()),
        }
    }

    /// A `free` may run where no script can catch an exception, and PHP frees `$this` whoever has it by then.
    pub fn check_free(&mut self, block: &Block) {
        let has_this = |expr: &syntax::Expr| expr.as_variable() == Some("this");
        let stores_this =
            |value: &syntax::Expr| has_this(value) || (value.is_result() && value.operands().into_iter().any(has_this));
        for expr in block.descendants() {
            let (message, help) = match (&expr.kind, expr.as_to_php(), expr.as_to_c()) {
                (Syntax::Throw(_), ..) => {
                    ("a `free` cannot throw", "to report a failure, add a `close` method that takes `$this`")
                }
                (Syntax::New(..), ..) | (_, Some((ToPhp::Object | ToPhp::View, _)), _) => {
                    ("a `free` cannot make handles", "use the pointer as it is")
                }
                (.., Some((ToC::Take | ToC::Give, [first, ..]))) if has_this(first) => {
                    ("`$this` is closed already in its `free`", "pass `$this` as it is")
                }
                (Syntax::Assign(parts), ..) if self.is_slot(parts[0].without_keys()) && stores_this(&parts[1]) => {
                    ("a `free` cannot store `$this`, which is about to go", "store what you need of it")
                }
                _ => continue,
            };
            self.attempt(|_| Checked::<()>::Err(error(expr.span, message).help(help).into()));
        }
    }
}
