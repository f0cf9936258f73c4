//! Each test analyses one impl against the same few declarations.

mod conversions;
mod effects;
mod handles;
mod liveness;
mod ordered;
mod regions;
mod reservations;

use crate::base::Environment;
use crate::ir::{Body, ExprKind, Memory, Node, Provision, Step};
use crate::pipeline;

const PRELUDE: &str = "
    typedef struct node { long id; const char *name; struct node *next; } node;
    struct pair { const char *name; long id; };
    struct outer { const struct pair *pair; };
    extern const char *title;
    long number(long);
    long reads(const char *);
    long writes(char *);
    long bytes(const char *, unsigned long);
    long counts(long *);
    long pairs(const struct pair *, unsigned long);
    long two(long, const char *);
    long asks(const char *(*)(void));
    long asks_outer(struct outer (*)(void));
    long stores(node *, const char *(*)(void *), void *);
    char *copy(void);
    void free(void *);
    node *make(void);
    node **make_all(void);
    node *join(node *, node *);
    void drop(node *);
    class Node for node * { free drop; }
";

fn analysed(function: &str) -> Body {
    let environment = Environment::without_linker(".", &psi_clang::read_in_this_process);
    let mut block = pipeline::checked(format!("{PRELUDE} function f{function}").parse().unwrap(), &environment);
    block.functions.remove(0).body
}

fn steps(body: &Body) -> impl Iterator<Item = &Step> {
    body.nodes().filter_map(Node::as_step)
}

/// In the order of evaluation, and the callbacks' last.
fn provided(body: &Body) -> Vec<(Memory, &Provision)> {
    let exprs = body.nodes().filter_map(Node::as_expr);
    exprs
        .filter_map(|expr| {
            if let ExprKind::Provide(id, provision) = &expr.kind { Some((body.memory[*id], provision)) } else { None }
        })
        .collect()
}
