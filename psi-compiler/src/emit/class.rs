//! The constant that describes a class to the run time, and what the run time must prepare for a block's use of classes.

use proc_macro2::TokenStream;
use quote::quote;

use super::tokens::{c_string, number, numbered, optional};
use super::{externs, names};
use crate::ir::*;

/// The class that a variable is declared with.
fn class_of(variable: VariableId, body: &Body) -> Option<&ClassRef> {
    body.variables[variable].hint.ty.class()
}

/// The classes that `find` gives for any node of the block, each once.
fn gather<'b>(block: &'b Block, find: impl Fn(Node<'b>, &'b Body) -> Option<&'b ClassRef>) -> Vec<&'b ClassRef> {
    let mut classes = Vec::new();
    for class in block.bodies().flat_map(|body| body.nodes().filter_map(|node| find(node, body)).collect::<Vec<_>>()) {
        if !classes.contains(&class) {
            classes.push(class);
        }
    }
    classes
}

/// Facts about a block's classes that all its bodies have a part in.
pub struct Uses<'b> {
    block: &'b Block,
    /// Those that keep or are given handles, or have views with slots.
    holders: Vec<&'b ClassRef>,
    asked_if_forked: Vec<&'b ClassRef>,
}

impl<'b> Uses<'b> {
    pub fn of(block: &'b Block) -> Self {
        let has_slots = |class: &ClassRef| class.id.is_some_and(|id| !block.classes[id].members.slots.is_empty());
        let holders = gather(block, |node, body| {
            if let Node::Step(Step::Own(Ownership::Keep { owner, .. } | Ownership::Give { owner, .. })) = node {
                return class_of(*owner, body);
            }
            let Node::Step(Step::Write(_, Output::Handle(NewHandle { role: Role::View, class, parents, .. }))) = node
            else {
                return None;
            };
            class_of(*parents.first()?, body).filter(|_| class.as_ref().is_some_and(has_slots))
        });
        let asked_if_forked = gather(block, |node, body| {
            if let ExprKind::Read(variable, Read::IsInherited) = node.as_expr()?.kind {
                class_of(variable, body)
            } else {
                None
            }
        });
        Uses { block, holders, asked_if_forked }
    }

    fn class_retires(&self, id: ClassId) -> bool {
        self.block.ancestry(id).flat_map(|class| &class.members.slots).any(SlotDeclaration::can_be_lent)
            || self.block.ancestry(id).any(|class| class.parent.as_ref().is_some_and(|parent| parent.id.is_none()))
            || self.holders.iter().any(|class| class.id == Some(id))
    }

    /// Whether something may wait for the end of a call, by its `$this` or by what it assigns or takes.
    pub fn retires(&self, Function { signature, body }: &Function, class: Option<ClassId>) -> bool {
        let mut slots = self.block.classes.iter().flat_map(|class| &class.members.slots).chain(&self.block.slots);
        let assigns = |node| {
            matches!(
                node,
                Node::Step(Step::Slot(_, SlotUse::Assign { .. } | SlotUse::Change { .. }) | Step::Private(_))
            )
        };
        // The persistent children that must go first.
        let takes = |node| matches!(node, Node::Step(Step::Taking(_) | Step::Private(_)));
        class.is_some_and(|class| signature.has_this && self.class_retires(class))
            || (slots.any(SlotDeclaration::can_be_lent) && body.nodes().any(assigns))
            || (body.nodes().any(takes) && self.has_persistent_functions())
    }

    fn has_persistent_functions(&self) -> bool {
        self.block.all_functions().any(|function| function.signature.purpose == Purpose::Persistent)
    }

    /// Its constant, and the static for its entry.
    pub fn class(&self, id: ClassId) -> TokenStream {
        let class @ Class { name, c_type, free, members, parent, .. } = &self.block.classes[id];
        let element =
            c_type.pointee().filter(|_| class.is_vector()).and_then(|ty| types::layout(ty, &self.block.records));
        let (parent, element_size) =
            (parent.as_ref().map(names::class), number(element.map_or(0, |layout| layout.size)));
        let (constant, entry, name, c_type) =
            (numbered("CLASS", id), numbered("ENTRY", id), c_string(&name.text), names::c_type(c_type));
        let free = match free {
            _ if class.is_vector() => quote!(Some(Free::Function(free_elements))),
            Free::Nothing | Free::Body(None) => quote!(None),
            Free::Inherited => quote!((#parent).free),
            Free::Function(free) => {
                let (function, result) = (externs::name(*free, self.block), &self.block.externs[*free].result);
                let size = number(types::layout(result, &self.block.records).map_or(0, |layout| layout.size));
                let room = result.is_record().then(|| quote!(Temporary::<#size>::ZEROED.address(),));
                quote!(Some(Free::Function(|pointer| unsafe { #function(#room pointer); })))
            }
            Free::Body(Some(_)) => {
                let body = numbered("free", id);
                quote!(Some(Free::Body(#body)))
            }
        };
        let (slots, size, align) = (members.slots.len(), number(members.layout.size), number(members.layout.align));
        let (has_struct, retires) = (members.has_struct, self.class_retires(id));
        let notes_process = self.asked_if_forked.iter().any(|class| class.id == Some(id));
        let members = match slots > 0 || members.layout.size > 0 || has_struct || notes_process || retires {
            true => {
                quote!(Members { slots: #slots, size: #size, align: #align, has_struct: #has_struct, notes_process: #notes_process, retires: #retires, ..Members::NONE })
            }
            false => quote!(Members::NONE),
        };
        let members = parent.iter().fold(members, |members, parent| quote!(#members.after((#parent).members)));
        let (parent, described) = (optional(parent), numbered("Class", id));
        quote! {
            struct #described;
            impl Described for #described { const CLASS: &'static Class = &#constant; }
            static #entry: ClassEntry = ClassEntry::new();
            const #constant: Class = Class { name: #name, c_type: #c_type, free: #free, entry: &#entry, members: #members, parent: #parent, element_size: #element_size };
        }
    }

    /// Those of its `Block`, where they differ from the empty one's.
    pub fn fields(&self) -> TokenStream {
        let looked_up =
            gather(
                self.block,
                |node, _| if let ExprKind::Known(class, _) = &node.as_expr()?.kind { Some(class) } else { None },
            );
        let with_tokens = gather(self.block, |node, body| {
            if let ExprKind::Provide(_, Provision::Token(variable)) = node.as_expr()?.kind {
                class_of(variable, body)
            } else {
                None
            }
        });
        let viewed = gather(self.block, |node, body| {
            if let Node::Step(Step::Own(Ownership::Give { handle, .. })) = node {
                return class_of(*handle, body);
            }
            let Node::Step(Step::Write(_, Output::Handle(handle))) = node else { return None };
            handle.class.as_ref().filter(|_| handle.role != Role::Owner)
        });
        let lists = [(quote!(looked_up), looked_up), (quote!(with_tokens), with_tokens), (quote!(viewed), viewed)];
        let lists = lists.into_iter().filter(|(_, classes)| !classes.is_empty()).map(|(field, classes)| {
            let classes = classes.into_iter().map(names::class);
            quote!(#field: &[#(#classes),*],)
        });
        lists.chain(self.has_persistent_functions().then(|| quote!(has_persistent_functions: true,))).collect()
    }
}
