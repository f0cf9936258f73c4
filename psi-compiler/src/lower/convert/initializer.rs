//! C's `{ … }`, and the macros that stand for one.

use psi_clang::{Bits, Category, Kind, Type};

use crate::base::error;
use crate::ir::*;
use crate::items::Checked;
use crate::lower::fold::{field_address, load};
use crate::lower::lowering::Lowering;
use crate::syntax::{self, Designator, ExprKind as Syntax, Member, Name};

/// A part of the memory that is being filled.
struct Part {
    address: Expr,
    ty: Type,
    bits: Option<Bits>,
}

impl Lowering<'_, '_> {
    /// Whether it is `{ … }`, or a macro that has no value by itself.
    pub fn is_initializer(&self, expr: &syntax::Expr) -> bool {
        let facts = self.items.facts;
        let is_macro = |name: &str| {
            facts.names.get(name) == Some(&Category::Macro)
                && !facts.values.contains_key(name)
                && !self.items.is_callable(name)
        };
        let is_local = |name: &str| self.is_own_name(name);
        matches!(expr.kind, Syntax::Braces(_)) || expr.as_name().is_some_and(|name| is_macro(name) && !is_local(name))
    }

    /// The type with this name. An array without a length takes that of its initializer.
    pub fn type_for(&mut self, name: &Name, initializer: Option<&syntax::Expr>) -> Checked<Type> {
        let mut ty = self.items.c_type(name)?;
        if let Kind::Array(_, length @ None) = &mut ty.kind {
            *length = match initializer.map(|initializer| &initializer.kind) {
                Some(Syntax::String(bytes)) => Some(bytes.len() as u64 + 1),
                Some(Syntax::Braces(members)) => {
                    let mut positions = Vec::new();
                    for member in members {
                        positions.push(self.position_of(member, positions.last().map_or(0, |last| last + 1))?);
                    }
                    Some(positions.into_iter().max().map_or(0, |last| last + 1))
                }
                _ => {
                    return Err(error(name.span, "this array has no length")
                        .help("give it one, or an initializer in braces")
                        .into());
                }
            };
        }
        Ok(ty)
    }

    /// `(T){ … }`.
    pub fn compound_literal(&mut self, name: &Name, initializer: &syntax::Expr) -> Checked<Expr> {
        let ty = self.type_for(name, Some(initializer))?;
        let layout = self.items.layout(&ty, name.span)?;
        let own = if types::is_aggregate(&ty) { ty.clone() } else { Type::pointer_to(ty.clone()) };
        let (address, mut steps) = self.ir.temporary(&own, layout);
        steps.extend(self.fill(&address, initializer, &ty, None)?);
        Ok(if types::is_aggregate(&ty) { address } else { load(address, &ty) }.after(steps))
    }

    /// The steps for what only initializes zeroed memory. `None` if this is an ordinary value.
    pub fn initialize(
        &mut self,
        address: &Expr,
        expr: &syntax::Expr,
        ty: &Type,
        bits: Option<Bits>,
    ) -> Checked<Option<Vec<Step>>> {
        Ok(Some(match (&expr.kind, &ty.kind) {
            (Syntax::Braces(members), Kind::Record(_) | Kind::Array(..)) => {
                self.members_in_braces(address, members, ty)?
            }
            (Syntax::Braces(members), _) => match &members[..] {
                [] => Vec::new(),
                [Member { designators, value }] if designators.is_empty() => self.fill(address, value, ty, bits)?,
                _ => return Err(error(expr.span, format!("`{ty}` takes one value, without a designator")).into()),
            },
            // As in `{0}`.
            (Syntax::Int { value: 0, .. }, Kind::Record(_) | Kind::Array(..)) => Vec::new(),
            (Syntax::String(bytes), Kind::Array(unit, Some(length))) if unit.is_byte() => {
                if bytes.len() as u64 > *length {
                    return Err(error(
                        expr.span,
                        format!("this string of {} bytes does not fit in `{ty}`", bytes.len()),
                    )
                    .into());
                }
                vec![Step::Store(address.clone(), Stored::Copy(self.ir.literal(bytes), bytes.len() as u64))]
            }
            (Syntax::Name(name), _) if self.is_initializer(expr) => {
                vec![self.by_macro(address, &Name::new(name, expr.span), ty)?]
            }
            (Syntax::Call(call), Kind::Record(_)) if self.items.facts.macros.contains_key(&call.name.text) => {
                return self.by_macro_call(address, call, ty);
            }
            _ => return Ok(None),
        }))
    }

    /// Only the C compiler can say what is in it.
    fn by_macro(&mut self, address: &Expr, name: &Name, ty: &Type) -> Checked<Step> {
        self.items.probe(&format!("({ty}) {}", name.text))?.map_err(|complaint| {
            error(name.span, format!("the macro `{}` cannot initialize a `{ty}`", name.text))
                .note(complaint.replace('\'', "`"))
        })?;
        let (parameters, access) = (vec![types::void_pointer()], Access::Shim(Shim::Initializer(ty.spelling.clone())));
        let id = self.items.intern(Extern {
            name: name.text.clone(),
            span: name.span,
            parameters,
            result: types::void(),
            access,
        });
        Ok(Step::Evaluate(Expr::new(types::void(), ExprKind::Call(id, vec![address.clone()]))))
    }

    /// A macro with parameters may be braces too, which the type before it makes a compound literal.
    fn by_macro_call(&mut self, address: &Expr, call: &syntax::Call, ty: &Type) -> Checked<Option<Vec<Step>>> {
        let mut callee = self.items.callee(&call.name)?;
        let arguments = self.nested_arguments(&callee, &call.arguments, call.name.span)?;
        let parameters: Vec<_> = arguments.iter().map(|argument| argument.ty.clone()).collect();
        if self.items.call_to(&callee, parameters, false).is_ok() {
            return Ok(None);
        }
        // Clang cannot try that outside a function, so the C compiler is the first to see it.
        (callee.name.text, callee.result) = (format!("({ty}) {}", callee.name.text), Some(ty.clone()));
        let value = self.finish_call((&callee, None), arguments, None)?;
        let size = self.items.layout(ty, call.name.span)?.size;
        Ok(Some(vec![Step::Store(address.clone(), Stored::Copy(value, size))]))
    }

    fn members_in_braces(&mut self, address: &Expr, members: &[Member], ty: &Type) -> Checked<Vec<Step>> {
        let whole = Part { address: address.clone(), ty: ty.clone(), bits: None };
        let (mut steps, mut next) = (Vec::new(), Some(0));
        for member in members {
            let (position, mut part) = match (member.designators.first(), next) {
                (Some(designator), _) => self.designated(&whole, designator)?,
                (None, Some(next)) => (
                    next,
                    self.part_at(&whole, next)
                        .ok_or_else(|| error(member.value.span, format!("`{ty}` has no room for this value")))?,
                ),
                (None, None) => {
                    return Err(error(
                        member.value.span,
                        "this value needs a designator, as the one before it has several",
                    )
                    .into());
                }
            };
            next = (member.designators.len() < 2).then(|| self.position_after(ty, position));
            for designator in member.designators.iter().skip(1) {
                part = self.designated(&part, designator)?.1;
            }
            steps.extend(self.fill(&part.address, &member.value, &part.ty, part.bits)?);
        }
        Ok(steps)
    }

    fn position_of(&mut self, member: &Member, next: u64) -> Checked<u64> {
        let Some(Designator::Index(index)) = member.designators.first() else { return Ok(next) };
        self.constant_index(index)
    }

    fn constant_index(&mut self, index: &syntax::Expr) -> Checked<u64> {
        let position = self.integer(index)?.constant().and_then(|position| u32::try_from(position).ok());
        Ok(position.ok_or_else(|| error(index.span, "a designator's index is a constant, and not negative"))?.into())
    }

    fn designated(&mut self, whole: &Part, designator: &Designator) -> Checked<(u64, Part)> {
        let (position, span) = match (designator, &whole.ty.kind) {
            (Designator::Field(name), Kind::Record(_)) => {
                let position = self.items.fields(&whole.ty).iter().position(|field| field.name == name.text);
                (position.ok_or_else(|| self.unknown_field(&whole.ty, &name.text, name.span))? as u64, name.span)
            }
            (Designator::Index(index), Kind::Array(..)) => (self.constant_index(index)?, index.span),
            (Designator::Field(name), _) => {
                return Err(error(name.span, format!("`{}` has no fields", whole.ty)).into());
            }
            (Designator::Index(index), _) => {
                return Err(error(index.span, format!("`{}` is no array", whole.ty)).into());
            }
        };
        let part = self
            .part_at(whole, position)
            .ok_or_else(|| error(span, format!("the index {position} is outside `{}`", whole.ty)))?;
        Ok((position, part))
    }

    fn part_at(&self, Part { address, ty, .. }: &Part, position: u64) -> Option<Part> {
        let Kind::Array(element, length) = &ty.kind else {
            let field = self.items.fields(ty).get(usize::try_from(position).ok()?)?;
            return Some(Part {
                address: field_address(address.clone(), field),
                ty: field.ty.clone(),
                bits: field.bits,
            });
        };
        let offset = Expr::int(i128::from(position) * i128::from(self.items.layout_of(element)?.size));
        let address =
            Expr::new(Type::pointer_to((**element).clone()), ExprKind::Offset(Box::new([address.clone(), offset])));
        (position < length.unwrap_or(0)).then(|| Part { address, ty: (**element).clone(), bits: None })
    }

    /// The other members of a union are passed over.
    fn position_after(&self, ty: &Type, position: u64) -> u64 {
        let mut fields = self.items.fields(ty).iter().skip(position as usize);
        let Some(own) = fields.next().filter(|field| field.in_union) else { return position + 1 };
        position + 1 + fields.take_while(|field| field.in_union && field.offset <= own.offset).count() as u64
    }
}
