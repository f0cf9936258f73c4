//! The methods that every vector class has.

use std::marker::PhantomData;

use super::element::Element;
use crate::call::frame::Frame;
use crate::call::function::Function;
use crate::call::handler::Impl;
use crate::call::identity::Callees;
use crate::call::signature::{Parameter, Purpose, Signature, Type};
use crate::fault::place::Place;
use crate::fault::throw::{self, ERROR, Outcome, VALUE_ERROR};
use crate::memory::raw::Pointer;
use crate::memory::scope::Scope;
use crate::object::class::Described;
use crate::object::handle::Handle;
use crate::object::new::{NewHandle, Role};
use crate::value::input::{Input, Rule};
use crate::value::out::Out;
use crate::zend::{Tag, classes};

const OUT_OF_RANGE: &str = "OutOfRangeException";
const OFFSET: Parameter = Parameter::new(c"offset", Type::Mixed);
const COUNT: Parameter = Parameter::new(c"count", Type::Int);

pub(crate) struct Vector<C, E>(PhantomData<(C, E)>);

/// Each method's type, its signature, and the function of [`Vector`] that is its body.
macro_rules! methods {
    ($($name:ident($count:literal) = $body:ident: $signature:expr;)*) => {
        $(
            struct $name<C, E>(PhantomData<(C, E)>);

            impl<C: Described, E: Element> Impl for $name<C, E> {
                const SIGNATURE: &'static Signature = &$signature;
                type Code = Self;

                #[inline(always)]
                unsafe fn call(frame: Frame, scope: &Scope, out: Out, signature: &'static Signature, _: Callees) -> Outcome {
                    // SAFETY: the caller's promise.
                    unsafe { Vector::<C, E>::$body(Call { frame, signature, scope, out }) }
                }
            }
        )*

        impl<C: Described, E: Element> Vector<C, E> {
            pub const METHODS: &'static [Function] = &[$(Function::method::<$name<C, E>, { $count + 1 }>()),*];
        }
    };
}

methods! {
    Construct(1) = construct: Signature { purpose: Purpose::Constructor, ..Signature::method(c"__construct", &[COUNT], Type::Void) };
    Duplicate(1) = duplicate: Signature {
        purpose: Purpose::Cloner,
        ..Signature::method(c"__clone", &[Parameter::new(c"original", Type::Class(C::CLASS))], Type::Void)
    };
    FromArray(1) = from_array: Signature {
        has_this: false,
        ..Signature::method(c"fromArray", &[Parameter::new(c"values", Type::Array)], Type::Class(C::CLASS))
    };
    FromBytes(1) = from_bytes: Signature {
        has_this: false,
        ..Signature::method(c"fromBytes", &[Parameter::new(c"bytes", Type::String)], Type::Class(C::CLASS))
    };
    ToArray(0) = to_array: Signature::method(c"toArray", &[], Type::Array);
    ToBytes(0) = to_bytes: Signature::method(c"toBytes", &[], Type::String);
    Fill(1) = fill: Signature::method(c"fill", &[Parameter::new(c"value", E::TYPE)], Type::Void);
    Slice(2) = slice: Signature::method(c"slice", &[Parameter::new(c"offset", Type::Int), COUNT], Type::Class(C::CLASS));
    Count(0) = count: Signature::method(c"count", &[], Type::Int);
    GetIterator(0) = iterate: Signature::method(c"getIterator", &[], Type::Iterator);
    OffsetExists(1) = has: Signature::method(c"offsetExists", &[OFFSET], Type::Bool);
    OffsetGet(1) = get: Signature::method(c"offsetGet", &[OFFSET], E::TYPE);
    OffsetSet(2) = set: Signature::method(c"offsetSet", &[OFFSET, Parameter::new(c"value", Type::Mixed)], Type::Void);
    OffsetUnset(1) = unset: Signature::method(c"offsetUnset", &[OFFSET], Type::Void);
}

#[derive(Clone, Copy)]
struct Call<'a> {
    frame: Frame,
    signature: &'static Signature,
    scope: &'a Scope,
    out: Out,
}

/// An offset as an index, if it stands for a whole number.
fn as_index(offset: Input) -> Option<i64> {
    let number = offset.as_number()?;
    let is_whole = number.tag() == Tag::INT || number.as_float().fract() == 0.0;
    is_whole.then(|| if number.tag() == Tag::INT { number.as_int() } else { number.as_float() as i64 })
}

// SAFETY, of all these: the call is running, and its frame fits the signature that `methods!` gives the function.
#[expect(unsafe_op_in_unsafe_fn, reason = "that one promise covers them")]
impl<C: Described, E: Element> Vector<C, E> {
    const SIZE: usize = C::CLASS.element_size;

    unsafe fn this(call: Call<'_>) -> Handle {
        call.frame.this().guarded_handle()
    }

    /// The first element, and their number.
    unsafe fn elements(vector: Handle) -> Outcome<(Pointer, usize)> {
        Ok((vector.pointer()?, vector.length()))
    }

    unsafe fn construct(call: Call<'_>) -> Outcome {
        let count = call.frame.required(0);
        let make = || Self::this(call).adopting([])?.with_elements(count.guarded_int(), count.place).map(drop);
        call.frame.construct(call.signature, C::CLASS, make)
    }

    unsafe fn duplicate(call: Call<'_>) -> Outcome {
        call.frame.construct(call.signature, C::CLASS, || {
            let (original, count) = Self::elements(call.frame.private(0, "$original").guarded_handle())?;
            let copy = Self::this(call).adopting([])?.with_elements(count as i64, Place::named("The copy"))?;
            copy.copy_from_nonoverlapping(original, count * Self::SIZE);
            Ok(())
        })
    }

    /// The elements of a new result.
    unsafe fn make(call: Call<'_>, count: usize) -> Outcome<Pointer> {
        let new = NewHandle::of_class(C::CLASS, Role::Owner, call.scope);
        new.with_elements(count as i64, Place::argument(0)).inspect(|_| new.publish(call.out))
    }

    unsafe fn from_array(call: Call<'_>) -> Outcome {
        let values = call.frame.required(0).array(Rule::Weak)?;
        let elements = Self::make(call, values.length())?;
        values.each("at []", call.scope, None, |index, value| E::convert(elements.add(index * Self::SIZE), value))
    }

    unsafe fn from_bytes(call: Call<'_>) -> Outcome {
        let bytes = call.frame.required(0).guarded_text().bytes();
        if !bytes.len().is_multiple_of(Self::SIZE) {
            let complaint = format_args!("must have a multiple of {} bytes, {} given", Self::SIZE, bytes.len());
            return Err(Place::argument(0).throw(VALUE_ERROR, complaint));
        }
        Self::make(call, bytes.len() / Self::SIZE)?.copy_from_nonoverlapping(bytes.as_ptr(), bytes.len());
        Ok(())
    }

    unsafe fn to_array(call: Call<'_>) -> Outcome {
        let (elements, count) = Self::elements(Self::this(call))?;
        let mut list = call.out.list(count)?;
        (0..count).try_for_each(|index| E::load(elements.add(index * Self::SIZE)).map(|value| list.push().set(value)))
    }

    unsafe fn to_bytes(call: Call<'_>) -> Outcome {
        Self::elements(Self::this(call)).map(|(elements, count)| call.out.raw_bytes(elements, count * Self::SIZE))
    }

    unsafe fn fill(call: Call<'_>) -> Outcome {
        let ((elements, count), mut value) = (Self::elements(Self::this(call))?, 0_u128);
        let value = (&raw mut value).cast();
        E::convert(value, call.frame.required(0))?;
        (0..count).for_each(|index| elements.add(index * Self::SIZE).copy_from_nonoverlapping(value, Self::SIZE));
        Ok(())
    }

    unsafe fn slice(call: Call<'_>) -> Outcome {
        let within = |index, most: usize| {
            let argument = call.frame.required(index);
            let number = usize::try_from(argument.guarded_int()).ok().filter(|number| *number <= most);
            number.ok_or_else(|| argument.place.throw(OUT_OF_RANGE, format_args!("must be between 0 and {most}")))
        };
        let (this, offset) = (Self::this(call), within(0, Self::this(call).length())?);
        this.slice(C::CLASS, offset, within(1, this.length() - offset)?, call.scope)
            .map(|slice| slice.publish(call.out))
    }

    unsafe fn count(call: Call<'_>) -> Outcome {
        call.out.int(Self::this(call).length() as i64);
        Ok(())
    }

    unsafe fn iterate(call: Call<'_>) -> Outcome {
        classes::psi_iterate_vector(call.out.0, &call.frame.this().value());
        Ok(())
    }

    unsafe fn has(call: Call<'_>) -> Outcome {
        let index = as_index(call.frame.required(0));
        call.out.bool(index.is_some_and(|index| (index as usize) < Self::this(call).length()));
        Ok(())
    }

    /// The one that the first argument names.
    unsafe fn element(call: Call<'_>) -> Outcome<Pointer> {
        let (offset, (elements, count)) = (call.frame.required(0), Self::elements(Self::this(call))?);
        match as_index(offset) {
            Some(index) if (index as usize) < count => Ok(elements.add(index as usize * Self::SIZE)),
            Some(index) => Err(throw::from_function(
                OUT_OF_RANGE,
                format_args!("The index {index} is outside a vector of {count}"),
            )),
            None => Err(offset.wrong_type("int")),
        }
    }

    unsafe fn get(call: Call<'_>) -> Outcome {
        E::load(Self::element(call)?).map(|value| call.out.set(value))
    }

    unsafe fn set(call: Call<'_>) -> Outcome {
        if call.frame.required(0).is_null() {
            return Err(throw::from_function(ERROR, format_args!("Cannot append to a vector, whose length is fixed")));
        }
        E::convert(Self::element(call)?, call.frame.required(1))
    }

    unsafe fn unset(call: Call<'_>) -> Outcome {
        Self::element(call).map(|element| element.write_bytes(0, Self::SIZE))
    }
}
