//! PHP's arrays: reading any, appending to a list, and stamping out one with known keys.

use std::ffi::c_void;
use std::ptr;

use super::heap;
use super::string::ZendString;
use super::zval::{COLLECTABLE, COUNTED, Tag, Zval};

const GC_ARRAY: u32 = 7;
pub(super) const PACKED: u32 = 4;
pub(super) const STATIC_KEYS: u32 = 16;

/// `HT_MAX_SIZE`, at its smallest.
pub const MAX_LENGTH: usize = 0x4000_0000;

/// How many zvals apart the elements of a packed array are. PHP 8.1 keeps them in buckets.
pub const PACKED_STEP: usize = if cfg!(php82) { 1 } else { 2 };

#[repr(C)]
pub struct ZendArray {
    pub(super) count: u32,
    type_info: u32,
    pub(super) flags: u32,
    pub(super) mask: u32,
    pub(super) data: *mut Zval,
    pub(super) used: u32,
    pub(super) length: u32,
    pub(super) capacity: u32,
    cursor: u32,
    pub(super) next_index: i64,
    destructor: *const c_void,
}

#[derive(Clone, Copy)]
#[repr(C)]
pub struct Bucket {
    pub value: Zval,
    /// The key's hash, or the key if it is an integer.
    pub hash: u64,
    /// Null for an integer key.
    pub key: *mut ZendString,
}

impl Zval {
    #[inline]
    pub(crate) fn array(array: *mut ZendArray) -> Zval {
        Zval::pointing(Tag::ARRAY, COUNTED | COLLECTABLE, array)
    }
}

impl ZendArray {
    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.length as usize
    }

    /// The collector changes the type of one that it has destroyed, and frees its memory last.
    pub(crate) fn is_destroyed(&self) -> bool {
        1 << (self.type_info & 0xf) != Tag::ARRAY.bit()
    }

    /// Every slot in use, holes included, as zvals.
    #[inline]
    fn slots(&self, step: usize) -> &[Zval] {
        // SAFETY: `used` slots are allocated. An array without any has a dangling but aligned `data`.
        unsafe { std::slice::from_raw_parts(self.data, self.used as usize * step) }
    }

    #[inline]
    pub(crate) fn values(&self) -> impl Iterator<Item = &Zval> {
        let step = if self.flags & PACKED == 0 { 2 } else { PACKED_STEP };
        self.slots(step).iter().step_by(step).filter(|value| value.tag() != Tag::UNDEF)
    }

    /// The elements, [`PACKED_STEP`] apart, if this is a list without holes.
    #[inline]
    pub(crate) fn dense(&self) -> Option<&[Zval]> {
        (self.flags & PACKED != 0 && self.used == self.length).then(|| self.slots(PACKED_STEP))
    }

    /// `None` if there is no such element, or the array is not packed.
    #[inline(always)]
    pub(crate) fn packed_at(&self, index: usize) -> Option<&Zval> {
        let is_inside = self.flags & PACKED != 0 && index < self.used as usize;
        is_inside.then(|| &self.slots(PACKED_STEP)[index * PACKED_STEP]).filter(|value| value.tag() != Tag::UNDEF)
    }

    /// The buckets, holes included, unless the array is packed.
    #[inline]
    pub(crate) fn buckets(&self) -> Option<&[Bucket]> {
        // SAFETY: an array that is not packed has `used` buckets.
        (self.flags & PACKED == 0).then(|| unsafe { std::slice::from_raw_parts(self.data.cast(), self.used as usize) })
    }

    /// The keys and values of a packed array.
    pub(crate) fn indexed(&self) -> impl Iterator<Item = (usize, &Zval)> {
        self.slots(PACKED_STEP).iter().step_by(PACKED_STEP).enumerate().filter(|(_, value)| value.tag() != Tag::UNDEF)
    }

    /// The first key and value from `position` on, which moves past them.
    #[inline(always)]
    pub(crate) fn next_entry(&self, position: &mut usize) -> Option<(Zval, &Zval)> {
        loop {
            let index = std::mem::replace(position, *position + 1);
            let (key, value) = match self.buckets() {
                None => (Zval::int(index as i64), self.slots(PACKED_STEP).get(index * PACKED_STEP)?),
                Some(buckets) => match buckets.get(index)? {
                    Bucket { value, hash, key } if key.is_null() || value.tag() == Tag::UNDEF => {
                        (Zval::int(*hash as i64), value)
                    }
                    // SAFETY: the array keeps its keys alive.
                    Bucket { value, key, .. } => (unsafe { ZendString::as_zval(*key) }, value),
                },
            };
            if value.tag() != Tag::UNDEF {
                return Some((key, value));
            }
        }
    }

    /// Whether [`ZendArray::push_null`] may append to a counted array.
    #[inline]
    pub(crate) fn can_push(&self) -> bool {
        self.count == 1 && self.dense().is_some() && self.used < self.capacity && self.next_index == self.used.into()
    }

    /// Appends a null, and returns it.
    ///
    /// # Safety
    /// The array is packed, not shared, without holes, and below its capacity.
    #[inline]
    pub(crate) unsafe fn push_null(&mut self) -> *mut Zval {
        let index = self.used;
        (self.used, self.length, self.next_index) = (index + 1, index + 1, i64::from(index) + 1);
        // SAFETY: the caller's promise.
        unsafe {
            let slot = self.data.add(index as usize * PACKED_STEP);
            if PACKED_STEP == 1 {
                slot.write(Zval::NULL);
            } else {
                slot.cast::<Bucket>().write(Bucket { value: Zval::NULL, hash: index.into(), key: ptr::null_mut() });
            }
            slot
        }
    }
}

/// The memory of a hash table with `N` string keys and null values, worked out at compile time.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Template<const N: usize, const CHAINS: usize> {
    chains: [u32; CHAINS],
    buckets: [Bucket; N],
}

/// The `CHAINS` of a [`Template`] with this many keys.
pub const fn chains_for(keys: usize) -> usize {
    2 * if keys < 8 { 8 } else { keys.next_power_of_two() }
}

impl<const N: usize, const CHAINS: usize> Template<N, CHAINS> {
    /// # Safety
    /// The keys are distinct, not numeric, and those of [`super::string::StaticString`]s.
    pub const unsafe fn new(keys: [*const ZendString; N]) -> Self {
        assert!(CHAINS == chains_for(N));
        let empty = Bucket { value: Zval::NULL, hash: 0, key: ptr::null_mut() };
        let mut template = Template { chains: [u32::MAX; CHAINS], buckets: [empty; N] };
        let mut index = 0;
        while index < N {
            // SAFETY: the caller's promise.
            let hash = unsafe { (*keys[index]).hash };
            let chain = &mut template.chains[hash as usize % CHAINS];
            template.buckets[index] = Bucket { hash, key: keys[index].cast_mut(), ..empty };
            template.buckets[index].value.next = *chain;
            *chain = index as u32;
            index += 1;
        }
        template
    }

    /// A new array, and its buckets.
    #[inline(always)]
    pub(crate) fn instantiate(&self) -> (*mut ZendArray, *mut Bucket) {
        let capacity = CHAINS / 2;
        let size = size_of::<[u32; CHAINS]>() + capacity * size_of::<Bucket>();
        let table = if size == 320 { heap::allocate_fixed::<320>() } else { heap::allocate(size) }.cast::<Self>();
        // SAFETY: the memory is at least a template's size.
        let buckets = unsafe {
            (&raw mut (*table).chains).write(self.chains);
            (&raw mut (*table).buckets).cast::<Bucket>()
        };
        let array = heap::allocate_fixed::<{ size_of::<ZendArray>() }>().cast::<ZendArray>();
        let header = ZendArray {
            count: 1,
            type_info: GC_ARRAY,
            flags: STATIC_KEYS,
            mask: (CHAINS as u32).wrapping_neg(),
            data: buckets.cast(),
            used: N as u32,
            length: N as u32,
            capacity: capacity as u32,
            cursor: 0,
            next_index: i64::MIN,
            destructor: ext_php_rs::ffi::zval_ptr_dtor as *const c_void,
        };
        // SAFETY: the memory is fresh. Bucket by bucket, the stores that the caller overwrites are optimized away.
        unsafe {
            array.write(header);
            self.buckets.iter().enumerate().for_each(|(index, bucket)| buckets.add(index).write(*bucket));
        }
        (array, buckets)
    }
}

/// A `&'static Template` for these keys.
#[doc(hidden)]
#[macro_export]
macro_rules! __template {
    ($count:literal: $($key:literal),*) => {{
        // An item and not a `const` block: for each of those, rustc hashes all that it knows of the function again.
        const TEMPLATE: &$crate::__private::Template<$count, { $crate::__private::chains_for($count) }> =
            &unsafe { $crate::__private::Template::new([$($crate::__interned!($key).as_ptr()),*]) };
        TEMPLATE
    }};
}
