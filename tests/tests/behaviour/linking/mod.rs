//! An extension calls the code that a C program with the same flags would, or does not build.

mod archives;
mod optional;
mod project;
mod search;
mod shared;
