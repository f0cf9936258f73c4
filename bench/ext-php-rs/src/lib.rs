//! yard.h bound with ext-php-rs's `#[php_function]`, borrowing from PHP wherever its types can.

mod yard;

use std::cell::Cell;
use std::ffi::{CStr, CString, c_void};
use std::ptr;

use ext_php_rs::binary_slice::BinarySlice;
use ext_php_rs::boxed::ZBox;
use ext_php_rs::error::Result;
use ext_php_rs::prelude::*;
use ext_php_rs::types::{PhpRef, ZendHashTable, ZendStr, Zval};

use yard::*;

#[php_function]
#[php(name = "rs\\noop")]
fn noop() {
    yard_noop();
}

#[php_function]
#[php(name = "rs\\add")]
fn add(a: i32, b: i32) -> i32 {
    yard_add(a, b)
}

#[php_function]
#[php(name = "rs\\scale")]
fn scale(value: f64, factor: f64) -> f64 {
    yard_scale(value, factor)
}

#[php_function]
#[php(name = "rs\\peek")]
fn peek(data: BinarySlice<u8>) -> u32 {
    // SAFETY: the length is the slice's.
    unsafe { yard_peek(data.as_ptr(), data.len()) }
}

#[php_function]
#[php(name = "rs\\name")]
fn name(code: i32) -> Zval {
    // SAFETY: C returns a string literal.
    string(unsafe { CStr::from_ptr(yard_name(code)) }.to_bytes())
}

#[php_function]
#[php(name = "rs\\divide")]
fn divide(a: i32, b: i32, mut remainder: PhpRef) -> i32 {
    let mut rest = 0;
    let quotient = yard_divide(a, b, &mut rest);
    remainder.set_long(rest);
    quotient
}

#[php_function]
#[php(name = "rs\\copy")]
fn copy(text: &str, mut out: PhpRef) -> Result<i32> {
    let (text, mut copied) = (CString::new(text)?, ptr::null_mut());
    // SAFETY: both strings end in NUL, and the copy is read only if C made it, and before it is released.
    unsafe {
        let status = yard_copy(text.as_ptr(), &mut copied);
        if status == 0 {
            out.set_zend_string(ZendStr::new(CStr::from_ptr(copied).to_bytes(), false));
            yard_release(copied.cast());
        }
        Ok(status)
    }
}

#[php_function]
#[php(name = "rs\\fill")]
fn fill(size: usize) -> Zval {
    let mut bytes = Vec::with_capacity(size);
    // SAFETY: there is room for `size` bytes, and C says how many it wrote.
    unsafe {
        let written = yard_fill(bytes.as_mut_ptr(), size);
        bytes.set_len(written);
    }
    string(&bytes)
}

#[php_function]
#[php(name = "rs\\make_box")]
fn make_box(side: i32) -> Result<ZBox<ZendHashTable>> {
    let (shape, mut fields) = (yard_make_box(side), ZendHashTable::new());
    fields.insert("x", shape.x)?;
    fields.insert("y", shape.y)?;
    fields.insert("width", shape.width)?;
    fields.insert("height", shape.height)?;
    fields.insert("weight", shape.weight)?;
    Ok(fields)
}

#[php_function]
#[php(name = "rs\\area")]
fn area(fields: &ZendHashTable) -> i64 {
    let int = |key: &str| fields.get(key).and_then(Zval::extract).unwrap_or(0);
    let weight = fields.get("weight").and_then(Zval::double).unwrap_or(0.0);
    yard_area(&YardBox { x: int("x"), y: int("y"), width: int("width"), height: int("height"), weight })
}

#[php_function]
#[php(name = "rs\\sum")]
fn sum(values: Vec<i32>) -> i64 {
    // SAFETY: the count is the list's.
    unsafe { yard_sum(values.as_ptr(), values.len()) }
}

#[php_class]
#[php(name = "rs\\Counter")]
struct Counter(*mut c_void);

impl Drop for Counter {
    fn drop(&mut self) {
        // SAFETY: the counter is ours.
        unsafe { yard_counter_free(self.0) }
    }
}

#[php_function]
#[php(name = "rs\\counter_new")]
fn counter_new() -> Counter {
    Counter(yard_counter_new())
}

#[php_function]
#[php(name = "rs\\counter_add")]
fn counter_add(counter: &Counter, step: i32) -> i64 {
    // SAFETY: the counter is alive until it is dropped.
    unsafe { yard_counter_add(counter.0, step) }
}

#[php_function]
#[php(name = "rs\\each")]
fn each(count: i32, visit: ZendCallable) -> i64 {
    thread_local!(static VISITOR: Cell<*const c_void> = const { Cell::new(ptr::null()) });

    extern "C" fn trampoline(index: i32) -> i32 {
        // SAFETY: C calls this only while `each` holds the callable.
        let visit = unsafe { &*VISITOR.get().cast::<ZendCallable>() };
        visit.try_call(vec![&index]).ok().and_then(|result| result.extract()).unwrap_or(0)
    }

    let outer = VISITOR.replace((&raw const visit).cast());
    let total = yard_each(count, trampoline);
    VISITOR.set(outer);
    total
}

/// Returning a `String` would copy twice.
fn string(bytes: &[u8]) -> Zval {
    let mut value = Zval::new();
    value.set_zend_string(ZendStr::new(bytes, false));
    value
}

#[php_module]
pub fn get_module(module: ModuleBuilder) -> ModuleBuilder {
    module
        .class::<Counter>()
        .function(wrap_function!(noop))
        .function(wrap_function!(add))
        .function(wrap_function!(scale))
        .function(wrap_function!(peek))
        .function(wrap_function!(name))
        .function(wrap_function!(divide))
        .function(wrap_function!(copy))
        .function(wrap_function!(fill))
        .function(wrap_function!(make_box))
        .function(wrap_function!(area))
        .function(wrap_function!(sum))
        .function(wrap_function!(counter_new))
        .function(wrap_function!(counter_add))
        .function(wrap_function!(each))
}
