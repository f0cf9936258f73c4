//! Signatures and literals, as the run time's constants.

use proc_macro2::{Literal as Token, TokenStream};
use quote::{format_ident, quote};

use super::names;
use super::tokens::{c_string, number};
use crate::ir::{Literal, Parameter, Passing, PhpType, Property, Purpose, Signature};

pub fn php_type(ty: &PhpType) -> TokenStream {
    match ty {
        PhpType::Class(class) => {
            let class = names::class(class);
            quote!(Type::Class(#class))
        }
        PhpType::Enum(of) => {
            let of = names::enumeration(of);
            quote!(Type::Enum(#of))
        }
        PhpType::Union(members) => {
            let tags = members.iter().flat_map(|member| match member.to_string().to_uppercase() {
                _ if *member == PhpType::Bool => vec![format_ident!("FALSE"), format_ident!("TRUE")],
                name => vec![format_ident!("{name}")],
            });
            quote!(Type::Union(#(Tag::#tags.bit())|*))
        }
        PhpType::Resource => quote!(Type::Stream),
        PhpType::Void
        | PhpType::Mixed
        | PhpType::Bool
        | PhpType::Int
        | PhpType::Float
        | PhpType::String
        | PhpType::Array
        | PhpType::Object
        | PhpType::Callable
        | PhpType::Iterator => {
            let variant = format_ident!("{}", format!("{ty:?}"));
            quote!(Type::#variant)
        }
    }
}

fn parameter(parameter: &Parameter) -> TokenStream {
    let Parameter { name, ty, passing, default } = parameter;
    let is_untyped = *passing == Passing::Out || ty.ty == PhpType::Mixed;
    let (name, php_type) = (c_string(&name.text), php_type(if is_untyped { &PhpType::Mixed } else { &ty.ty }));
    let nullable = (!is_untyped && (ty.nullable || *passing == Passing::InOut)).then(|| quote!(.nullable()));
    let passing = match passing {
        Passing::Value => None,
        Passing::Out | Passing::InOut => Some(quote!(.passing(Passing::Reference))),
        Passing::Variadic => Some(quote!(.passing(Passing::Variadic))),
    };
    let default = default.as_ref().map(|default| c_string(&default.to_string())).into_iter();
    quote!(Parameter::new(#name, #php_type) #nullable #passing #(.optional(#default))*)
}

/// A `Parameter`, which has all that a property needs.
pub fn property(Property { name, ty, .. }: &Property) -> TokenStream {
    let (name, php_type, nullable) = (c_string(name), php_type(&ty.ty), ty.nullable.then(|| quote!(.nullable())));
    quote!(Parameter::new(#name, #php_type) #nullable)
}

/// A `&'static Signature`.
pub fn signature(signature: &Signature, runs_php: bool, retires: bool) -> TokenStream {
    let Signature { by_reference, has_this, pure, result, .. } = signature;
    let (name, parameters) = (c_string(&signature.name.text), signature.parameters.iter().map(parameter));
    let (ty, nullable, or_false) = (php_type(&result.ty), result.nullable, result.or_false);
    let purpose = match signature.purpose {
        Purpose::Constructor => quote!(Constructor),
        Purpose::Cloner => quote!(Cloner),
        Purpose::Plain | Purpose::Persistent | Purpose::Free | Purpose::Check => quote!(Plain),
    };
    quote! {
        &Signature {
            name: #name,
            parameters: &[#(#parameters),*],
            result: Returns { ty: #ty, nullable: #nullable, or_false: #or_false, by_reference: #by_reference },
            runs_php: #runs_php,
            has_this: #has_this,
            pure: #pure,
            purpose: Purpose::#purpose,
            retires: #retires,
        }
    }
}

pub fn float(value: f64) -> TokenStream {
    let (bits, literal) = (value.to_bits(), value.is_finite().then(|| Token::f64_suffixed(value)));
    literal.map_or(quote!(f64::from_bits(#bits)), |literal| quote!((#literal)))
}

pub fn default_zval(literal: &Literal) -> TokenStream {
    match literal {
        Literal::Null => quote!(Zval::NULL),
        Literal::Bool(value) => quote!(Zval::bool(#value)),
        Literal::Int(value) => quote!(Zval::int(#value)),
        Literal::Float(value) => {
            let value = float(*value);
            quote!(Zval::float(#value))
        }
        Literal::String(bytes) => {
            let bytes = Token::byte_string(bytes);
            quote!(interned!(#bytes).as_zval())
        }
        Literal::EmptyArray => quote!(Zval::EMPTY_ARRAY),
        Literal::Case(case) => {
            let (of, value) = (names::enumeration(&case.of), names::value_of(case));
            quote!(#of.case(#value)?)
        }
    }
}

/// An argument as an `Input`, where `frame`, `scope` and `signature` are at hand.
pub fn argument(signature: &Signature, index: usize) -> TokenStream {
    let (parameter, index) = (&signature.parameters[index], number(index));
    let default = default_zval(parameter.default.as_ref().unwrap_or(&Literal::Null));
    match (parameter.passing, &parameter.default) {
        (Passing::Out | Passing::InOut, _) => {
            quote!(frame.referenced(#index, #default, &signature.parameters[#index], scope)?)
        }
        (_, Some(Literal::Case(case))) => {
            let (of, value) = (names::enumeration(&case.of), names::value_of(case));
            quote!(frame.optional_case(#index, #of, #value)?)
        }
        (_, Some(_)) => quote!(frame.optional(#index, #default)),
        (_, None) => quote!(frame.required(#index)),
    }
}
