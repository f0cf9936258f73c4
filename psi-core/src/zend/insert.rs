//! Adding to an array that a body is building. A new name or a next index takes a few stores, and PHP does the rest.

use std::ptr;

use super::array::{Bucket, PACKED, STATIC_KEYS, Template, ZendArray, chains_for};
use super::{Tag, ZendString, Zval, api};

const UNINITIALIZED: u32 = 8;
const LEAST_CAPACITY: u32 = 8;

// SAFETY: it has no keys.
const NO_KEYS: &Template<0, { chains_for(0) }> = &unsafe { Template::new([]) };

/// As [`api::psi_element_to_change`].
///
/// # Safety
/// The caller owns `array`, and the key is alive.
#[inline(always)]
pub(crate) unsafe fn element_to_change(array: *mut Zval, key: Zval) -> *mut Zval {
    // SAFETY: the caller's promise, and the tags say what the pointers are.
    unsafe {
        if (*array).tag() == Tag::ARRAY
            && (*array).is_counted()
            && is_name(key)
            && (*key.as_pointer::<ZendString>()).hash != 0
            && let Some(element) = add_name((*array).as_pointer(), key)
        {
            return element;
        }
        after_preparing(array, key)
    }
}

/// No number starts with anything after the digits.
#[inline(always)]
unsafe fn is_name(key: Zval) -> bool {
    // SAFETY: the caller's promise that it is alive.
    key.tag() == Tag::STRING && unsafe { *ZendString::bytes(key.as_pointer()) } > b'9'
}

#[inline(never)]
unsafe fn after_preparing(array: *mut Zval, key: Zval) -> *mut Zval {
    // SAFETY: as for `element_to_change`.
    unsafe {
        let is_array = (*array).tag() == Tag::ARRAY;
        let is_new = is_array && (*array).as_pointer::<ZendArray>() == Zval::EMPTY_ARRAY.as_pointer();
        if is_new && key.tag() == Tag::UNDEF {
            api::psi_new_list(array, LEAST_CAPACITY);
            return (*(*array).as_pointer::<ZendArray>()).push_null();
        }
        if is_array && is_name(key) {
            if is_new {
                let (table, _) = NO_KEYS.instantiate();
                (*table).next_index = (*(*array).as_pointer::<ZendArray>()).next_index;
                (*array).set(Zval::array(table));
            }
            ZendString::hash_of(key.as_pointer());
            if let Some(element) = (*array).is_counted().then(|| add_name((*array).as_pointer(), key)).flatten() {
                return element;
            }
        }
        api::psi_element_to_change(array, &key)
    }
}

/// `None` if the table is shared, is full, or may have the key, which has its hash.
#[inline(always)]
unsafe fn add_name(table: *mut ZendArray, key: Zval) -> Option<*mut Zval> {
    // SAFETY: the caller's promise. The chains' heads lie before the buckets, and the mask makes a hash their offset.
    unsafe {
        let (table, name) = (&mut *table, key.as_pointer::<ZendString>());
        if table.count != 1 || table.flags & (PACKED | UNINITIALIZED) != 0 || table.used == table.capacity {
            return None;
        }
        let hash = (*name).hash;
        let (buckets, head) = (table.data.cast::<Bucket>(), (hash as u32 | table.mask).cast_signed() as isize);
        let head = buckets.cast::<u32>().offset(head);
        let mut next = *head;
        while next != u32::MAX {
            let other = &*buckets.add(next as usize);
            if other.hash == hash {
                return None;
            }
            next = other.value.next;
        }
        if key.shared().is_counted() {
            table.flags &= !STATIC_KEYS;
        }
        let bucket = buckets.add(table.used as usize);
        bucket.write(Bucket { value: Zval::NULL, hash, key: name });
        (*bucket).value.next = ptr::replace(head, table.used);
        (table.used, table.length) = (table.used + 1, table.length + 1);
        Some(&raw mut (*bucket).value)
    }
}
