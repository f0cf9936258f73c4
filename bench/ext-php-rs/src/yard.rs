//! yard.h, as bindgen would declare it.

use std::ffi::{c_char, c_void};

#[repr(C)]
pub struct YardBox {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
    pub weight: f64,
}

#[link(name = "yard")]
unsafe extern "C" {
    pub safe fn yard_noop();
    pub safe fn yard_add(a: i32, b: i32) -> i32;
    pub safe fn yard_scale(value: f64, factor: f64) -> f64;
    pub fn yard_peek(data: *const u8, size: usize) -> u32;
    pub safe fn yard_name(code: i32) -> *const c_char;
    pub safe fn yard_divide(a: i32, b: i32, remainder: &mut i32) -> i32;
    pub fn yard_copy(text: *const c_char, copy: &mut *mut c_char) -> i32;
    pub fn yard_release(memory: *mut c_void);
    pub fn yard_fill(buffer: *mut u8, size: usize) -> usize;
    pub safe fn yard_make_box(side: i32) -> YardBox;
    pub safe fn yard_area(shape: &YardBox) -> i64;
    pub fn yard_sum(values: *const i32, count: usize) -> i64;
    pub safe fn yard_counter_new() -> *mut c_void;
    pub fn yard_counter_add(counter: *mut c_void, step: i32) -> i64;
    pub fn yard_counter_free(counter: *mut c_void);
    pub safe fn yard_each(count: i32, visit: extern "C" fn(i32) -> i32) -> i64;
}
