//! PHP's strings, on the heap or built at compile time.

use std::ffi::c_char;

use super::heap;
use super::zval::{COUNTED, Tag, Zval};

const GC_STRING: u32 = 0x16;
const INTERNED: u32 = 0x40;
const INTERNED_FOR_GOOD: u32 = 0x1c0;

/// The header of a `zend_string`. The bytes and a NUL follow it.
#[repr(C)]
pub struct ZendString {
    count: u32,
    type_info: u32,
    pub(super) hash: u64,
    pub(crate) length: usize,
}

unsafe extern "C" {
    static zend_empty_string: *mut ZendString;
    static zend_one_char_string: [*mut ZendString; 256];

    fn psi_string_hash(string: *mut ZendString) -> u64;
}

impl Zval {
    #[inline]
    pub(super) const fn interned(string: *const ZendString) -> Zval {
        Zval::pointing(Tag::STRING, 0, string)
    }

    #[inline]
    pub(crate) fn string(string: *mut ZendString) -> Zval {
        Zval::pointing(Tag::STRING, COUNTED, string)
    }
}

impl ZendString {
    /// # Safety
    /// The string is alive.
    #[inline(always)]
    pub(crate) unsafe fn hash_of(string: *mut ZendString) -> u64 {
        // SAFETY: the caller's promise.
        unsafe { if (*string).hash == 0 { psi_string_hash(string) } else { (*string).hash } }
    }

    /// A string whose bytes are yet to be written.
    #[inline(always)]
    pub(crate) fn allocate(length: usize) -> *mut ZendString {
        let memory = match length {
            ..8 => heap::allocate_fixed::<32>(),
            8..16 => heap::allocate_fixed::<40>(),
            _ => heap::allocate(ZendString::size_for(length)),
        };
        let string = memory.cast::<ZendString>();
        // SAFETY: the memory has room for the header, the bytes and the NUL.
        unsafe {
            string.write(ZendString { count: 1, type_info: GC_STRING, hash: 0, length });
            ZendString::bytes(string).add(length).write(0);
        }
        string
    }

    #[inline]
    fn size_for(length: usize) -> usize {
        (size_of::<ZendString>() + length + 8) & !7
    }

    #[inline]
    pub(crate) fn bytes(string: *mut ZendString) -> *mut u8 {
        string.wrapping_add(1).cast()
    }

    /// # Safety
    /// The string outlives `'a`.
    #[inline]
    pub(crate) unsafe fn as_slice<'a>(string: *mut ZendString) -> &'a [u8] {
        // SAFETY: the caller's promise.
        unsafe { std::slice::from_raw_parts(ZendString::bytes(string), (*string).length) }
    }

    /// A new PHP string with these bytes, or one of those that PHP shares.
    #[inline]
    pub(crate) fn copy(bytes: &[u8]) -> Zval {
        // SAFETY: PHP fills both statics at start-up, and the new string has room for the bytes.
        unsafe {
            match *bytes {
                [] => Zval::interned(zend_empty_string),
                [byte] => Zval::interned(zend_one_char_string[usize::from(byte)]),
                _ => {
                    let string = ZendString::allocate(bytes.len());
                    copy_bytes(bytes, ZendString::bytes(string));
                    Zval::string(string)
                }
            }
        }
    }

    /// Makes this a copy of `bytes`, if nobody else has it and a new string would take the same room.
    ///
    /// # Safety
    /// The string is counted and alive, and `bytes` are not its own.
    #[inline(always)]
    pub(crate) unsafe fn overwrite(string: *mut ZendString, bytes: &[u8]) -> bool {
        // SAFETY: the caller's promise. Without flags, the string is on the request heap and claims nothing of its bytes.
        unsafe {
            let ZendString { count, type_info, length, .. } = *string;
            let fits = (count, type_info) == (1, GC_STRING)
                && ZendString::size_for(length) == ZendString::size_for(bytes.len());
            if fits {
                ((*string).hash, (*string).length) = (0, bytes.len());
                copy_bytes(bytes, ZendString::bytes(string));
                ZendString::bytes(string).add(bytes.len()).write(0);
            }
            fits
        }
    }

    /// `string` and then `more`. `capacity` is the length that its memory has room for, or 0 if that is not known.
    ///
    /// # Safety
    /// The caller owns a reference to the string, and gets one to the result instead.
    #[inline]
    pub(crate) unsafe fn extended(string: Zval, more: &[u8], capacity: &mut usize) -> Zval {
        // SAFETY: the caller's promise, and the memory has room for the new length and a NUL.
        unsafe {
            let mut own = string.as_pointer::<ZendString>();
            let (old_length, is_unique) = ((*own).length, string.is_counted() && (*own).count == 1);
            let length = old_length + more.len();
            if !is_unique || length > *capacity {
                (own, *capacity) = ZendString::with_room(string, is_unique, length);
            }
            copy_bytes(more, ZendString::bytes(own).add(old_length));
            ZendString::bytes(own).add(length).write(0);
            own.write(ZendString { count: 1, type_info: GC_STRING, hash: 0, length });
            Zval::string(own)
        }
    }

    /// With room to spare while the heap has it, so that appending takes linear time.
    #[inline(never)]
    unsafe fn with_room(string: Zval, is_unique: bool, length: usize) -> (*mut ZendString, usize) {
        const LITTLE: usize = 1 << 20;
        let roomy = length + length / 2;
        let capacity = if roomy < LITTLE || heap::fits(roomy) { roomy } else { length };
        // SAFETY: the caller's promise.
        unsafe {
            let old = ZendString::as_slice(string.as_pointer());
            if is_unique && (capacity == roomy || length - old.len() < LITTLE) {
                return (heap::resize(string.as_pointer(), ZendString::size_for(capacity)), capacity);
            }
            let new = ZendString::allocate(capacity);
            ZendString::bytes(new).copy_from_nonoverlapping(old.as_ptr(), old.len());
            string.release_scalar();
            (new, capacity)
        }
    }

    /// Gives back what [`ZendString::extended`] had to spare.
    ///
    /// # Safety
    /// As for that, with its `capacity`.
    pub(crate) unsafe fn trimmed(string: Zval, capacity: usize) -> Zval {
        // SAFETY: the caller's promise.
        unsafe {
            let own = string.as_pointer::<ZendString>();
            let size = ZendString::size_for((*own).length);
            if (*own).count == 1 && size < ZendString::size_for(capacity) {
                Zval::string(heap::resize(own, size))
            } else {
                string
            }
        }
    }

    /// A string that an array has as a key.
    ///
    /// # Safety
    /// It is alive.
    #[inline]
    pub(super) unsafe fn as_zval(string: *mut ZendString) -> Zval {
        // SAFETY: the caller's promise.
        if unsafe { (*string).type_info } & INTERNED == 0 { Zval::string(string) } else { Zval::interned(string) }
    }

    /// Cuts a string short, and gives back the room.
    ///
    /// # Safety
    /// The caller owns the only reference, and `length` is at most the string's.
    #[inline]
    pub(crate) unsafe fn truncate(mut string: *mut ZendString, length: usize) -> *mut ZendString {
        // SAFETY: the caller's promise.
        unsafe {
            if ZendString::size_for(length) < ZendString::size_for((*string).length) {
                string = heap::resize(string, ZendString::size_for(length));
            }
            (*string).length = length;
            ZendString::bytes(string).add(length).write(0);
        }
        string
    }
}

/// Most strings are short, and two overlapping words copy those faster than a call can.
///
/// # Safety
/// `to` has room for the bytes.
#[inline]
unsafe fn copy_bytes(bytes: &[u8], to: *mut u8) {
    // SAFETY: each write ends at or before the bytes' length.
    unsafe {
        match bytes.len() {
            4..8 => copy_ends::<4>(bytes, to),
            8..=16 => copy_ends::<8>(bytes, to),
            length => to.copy_from_nonoverlapping(bytes.as_ptr(), length),
        }
    }
}

/// # Safety
/// There are at least `N` bytes, and `to` has room for all.
#[inline(always)]
unsafe fn copy_ends<const N: usize>(bytes: &[u8], to: *mut u8) {
    // SAFETY: the caller's promise.
    unsafe {
        for start in [0, bytes.len() - N] {
            to.add(start).cast::<[u8; N]>().write(bytes.as_ptr().add(start).cast::<[u8; N]>().read());
        }
    }
}

/// An interned string in the extension's read-only data. PHP never writes to one that has its hash.
#[repr(C)]
pub struct StaticString<const N: usize> {
    header: ZendString,
    bytes: [u8; N],
    /// PHP compares strings a word at a time.
    padding: [u8; 8],
}

impl<const N: usize> StaticString<N> {
    pub const fn new(bytes: &[u8; N]) -> Self {
        let header = ZendString { count: 2, type_info: GC_STRING | INTERNED_FOR_GOOD, hash: hash(bytes), length: N };
        StaticString { header, bytes: *bytes, padding: [0; 8] }
    }

    pub const fn as_zval(&'static self) -> Zval {
        Zval::interned(self.as_ptr())
    }

    pub const fn as_ptr(&'static self) -> *const ZendString {
        std::ptr::from_ref(self).cast()
    }
}

/// `zend_inline_hash_func`.
const fn hash(bytes: &[u8]) -> u64 {
    // On ARM64 it reads whole words, whose bytes are unsigned even where a `char` is not, as on macOS.
    let unsigned = if cfg!(target_arch = "aarch64") { bytes.len() / 8 * 8 } else { 0 };
    let (mut hash, mut index) = (5381_u64, 0);
    while index < bytes.len() {
        let byte = if index < unsigned { bytes[index] as u64 } else { bytes[index] as c_char as u64 };
        (hash, index) = (hash.wrapping_mul(33).wrapping_add(byte), index + 1);
    }
    hash | 1 << 63
}

/// A `&'static StaticString` for a byte string literal.
#[doc(hidden)]
#[macro_export]
macro_rules! __interned {
    ($bytes:literal) => {
        (const { &$crate::__private::StaticString::new($bytes) })
    };
}
