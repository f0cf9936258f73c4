//! Lists of ints, copied without a branch for each element and checked once at the end.

use super::number::Integer;
use crate::zend::array::PACKED_STEP;
use crate::zend::{Tag, Zval};

/// What the elements seen so far have in common.
#[derive(Default)]
struct Union {
    /// Zero if all are ints.
    other_types: u32,
    /// The union of their distances from the C type's least value.
    offsets: u64,
}

/// False if an element is no int or does not fit; `to` then holds garbage.
///
/// # Safety
/// `to` has room for the elements.
#[inline]
pub unsafe fn copy_ints<T: Integer>(values: &[Zval], to: *mut T) -> bool {
    let (mut union, done) = match values.as_chunks::<4>().0 {
        #[cfg(target_arch = "x86_64")]
        fours
            if PACKED_STEP == 1 && size_of::<T>() >= 4 && fours.len() >= 4 && std::is_x86_feature_detected!("avx2") =>
        {
            // SAFETY: the caller's promise, and the processor has AVX2.
            (unsafe { copy_fours(fours, to) }, fours.len() * 4)
        }
        _ => (Union::default(), 0),
    };
    for (index, slot) in values.chunks_exact(PACKED_STEP).enumerate().skip(done) {
        union.other_types |= slot[0].difference_from(Tag::INT);
        union.offsets |= slot[0].as_int().wrapping_sub(T::MIN as i64).cast_unsigned();
        // SAFETY: the caller's promise.
        unsafe { to.add(index).write_unaligned(T::wrapping_from(slot[0].as_int())) };
    }
    // The range's size is a power of two, so the offsets all lie in it if their union does.
    union.other_types == 0 && i128::from(union.offsets) <= T::MAX.min(i64::MAX.into()) - T::MIN
}

/// # Safety
/// `T` has 4 or 8 bytes, and `to` has room for the elements.
#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
unsafe fn copy_fours<T: Integer>(fours: &[[Zval; 4]], to: *mut T) -> Union {
    use std::arch::x86_64::*;

    let (int, least) =
        (_mm256_set1_epi32(Zval::int(0).difference_from(Tag::UNDEF).cast_signed()), _mm256_set1_epi64x(T::MIN as i64));
    let (mut other_types, mut offsets) = (_mm256_setzero_si256(), _mm256_setzero_si256());
    for (index, four) in fours.iter().enumerate() {
        // SAFETY: four zvals are two vectors, and the caller has promised the room.
        unsafe {
            let [front, back] = four.as_ptr().cast::<[__m256i; 2]>().read_unaligned();
            // These hold the elements in the order 0, 2, 1, 3.
            let (ints, types) = (_mm256_unpacklo_epi64(front, back), _mm256_unpackhi_epi64(front, back));
            other_types = _mm256_or_si256(other_types, _mm256_xor_si256(types, int));
            offsets = _mm256_or_si256(offsets, _mm256_sub_epi64(ints, least));
            let to = to.add(index * 4);
            if size_of::<T>() == 8 {
                _mm256_storeu_si256(to.cast(), _mm256_permute4x64_epi64::<0b11_01_10_00>(ints));
            } else {
                let low_halves = _mm256_permutevar8x32_epi32(ints, _mm256_setr_epi32(0, 4, 2, 6, 0, 0, 0, 0));
                _mm_storeu_si128(to.cast(), _mm256_castsi256_si128(low_halves));
            }
        }
    }
    // SAFETY: any bits are integers.
    let [other_types, offsets] = unsafe { std::mem::transmute::<[__m256i; 2], [[u64; 4]; 2]>([other_types, offsets]) };
    let union = |lanes: [u64; 4]| lanes.into_iter().fold(0, |all, lane| all | lane);
    // The upper half of a type's lane belongs to the array.
    Union { other_types: union(other_types) as u32, offsets: union(offsets) }
}
