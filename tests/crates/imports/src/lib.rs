//! `use`: C's functions, types and constants, called from Rust.

#![deny(warnings, clippy::all, clippy::pedantic)]

use psi::psi_impl;

psi::psi! {
    #include <stdio.h>
    #include <stdlib.h>

    typedef struct { double x; float y; char tag[3]; } point;
    typedef union { int number; unsigned char bytes[4]; } word;
    struct flags { char first; unsigned low : 3, high : 9; short last; };
    struct __attribute__((packed)) tight { char tag; long value; };
    struct __attribute__((aligned(32))) wide { char tag; };
    struct variant { int kind; union { int whole; double real; }; struct { int inner; } nested; int after; };
    typedef struct node { struct node *next; int type; int self; } *node;
    typedef enum { RED, GREEN = 5 } colour;
    #define LIMIT 40u
    #define NAME "psi"

    static point scale(point p, int by) { p.x *= by; p.y *= by; p.tag[2] = 'z'; return p; }
    static word flip(word w) { w.number = ~w.number; return w; }
    static struct flags make_flags(void) { return (struct flags) { 1, 5, 300, -2 }; }
    static int sum_flags(struct flags f) { return f.first + f.low + f.high + f.last; }
    static struct tight bump(struct tight t) { t.value += t.tag; return t; }
    static int is_aligned(const struct wide *w) { return (unsigned long) w % 32 == 0; }
    static struct variant make_variant(void) { return (struct variant) { 1, { .real = 2.5 }, { 3 }, 4 }; }
    static double real_of(struct variant v) { return v.real; }
    static int match(node n) { return n ? n->type + n->self + match(n->next) : 0; }
    static colour next_colour(colour c) { return c == RED ? GREEN : RED; }

    use scale, flip, make_flags, sum_flags, bump, is_aligned, make_variant, real_of, match, next_colour;
    use div, qsort, snprintf, abs as c_abs, RED, GREEN, LIMIT, NAME;
}

// A second block may need the same types.
psi::psi! {
    #include <stdlib.h>
    use div as divide, size_t;
}

// C's names may clash with Rust's, and with each other.
psi::psi! {
    typedef struct { int length; } String;
    struct pair { char small; };
    typedef struct { double large[4]; } pair;

    static String make_string(void) { return (String) { 7 }; }
    static struct pair make_small(void) { return (struct pair) { 1 }; }
    static pair make_large(void) { return (pair) { { 1, 2, 3, 4.5 } }; }
    use make_string, make_small, make_large;
}

#[psi_impl]
fn clashes() -> String {
    // SAFETY: these return plain values.
    let (string, small, large): (String_, _, _) = unsafe { (make_string(), make_small(), make_large()) };
    format!("{} {} {}", string.length, small.small, large.large[3])
}

#[psi_impl]
fn by_value() -> String {
    // SAFETY: these take and return plain values.
    unsafe {
        let (scaled, quotient) = (scale(point { x: 1.5, y: 2.0, tag: [0; 3] }, 2), div(7, 2));
        let flipped = flip(word { number: 0 }).bytes;
        format!("{} {} {} {flipped:?} {} {}", scaled.x, scaled.y, scaled.tag[2], quotient.quot, divide(7, 2).rem)
    }
}

#[psi_impl]
fn layouts() -> String {
    // SAFETY: these take and return plain values, and the one pointer is to a live struct.
    unsafe {
        let (bits, packed, mixed, aligned) =
            (make_flags(), bump(tight { tag: 2, value: 40 }).value, make_variant(), wide::default());
        let read = (sum_flags(bits), is_aligned(&raw const aligned), real_of(mixed));
        format!("{} {packed} {} {} {read:?}", bits.last, mixed.nested.inner, mixed.after)
    }
}

#[psi_impl]
fn pointers(mut numbers: Vec<i32>) -> String {
    unsafe extern "C" fn compare(left: *const std::ffi::c_void, right: *const std::ffi::c_void) -> i32 {
        // SAFETY: qsort passes two of the numbers.
        unsafe { *left.cast::<i32>() - *right.cast::<i32>() }
    }
    let mut last = node { next: std::ptr::null_mut(), r#type: 1, self_: 2 };
    let mut first = node { next: &raw mut last, r#type: 3, self_: 4 };
    let mut text = [0; 16];
    // SAFETY: each pointer is to live memory of the size that is passed with it.
    unsafe {
        qsort(numbers.as_mut_ptr().cast(), numbers.len(), size_of::<i32>(), Some(compare));
        snprintf(text.as_mut_ptr(), text.len(), c"%s %u".as_ptr(), NAME.as_ptr(), LIMIT);
        let text = std::ffi::CStr::from_ptr(text.as_ptr()).to_string_lossy();
        format!(
            "{numbers:?} {text} {} {} {}",
            r#match(&raw mut first),
            c_abs(-1),
            next_colour(RED.cast_unsigned()) == GREEN.cast_unsigned()
        )
    }
}

psi::module!();
