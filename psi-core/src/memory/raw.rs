//! C's memory. Structs are bytes here, read and written at the offsets that Clang gave, aligned or not.

/// Every C pointer.
pub type Pointer = *mut u8;

pub const NULL: Pointer = std::ptr::null_mut();

/// A temporary on the stack.
#[repr(C, align(16))]
pub struct Temporary<const SIZE: usize>([u8; SIZE]);

impl<const SIZE: usize> Temporary<SIZE> {
    pub const ZEROED: Self = Temporary([0; SIZE]);

    #[inline]
    pub fn address(&mut self) -> Pointer {
        self.0.as_mut_ptr()
    }
}

/// # Safety
/// `address` is valid for the bytes that the field touches.
#[inline]
pub unsafe fn load_bits(address: Pointer, shift: u32, width: u32, signed: bool) -> i128 {
    // SAFETY: the caller's promise.
    let top_aligned = unsafe { bytes_of_field(address, shift, width) } << (128 - shift - width);
    if signed { top_aligned.cast_signed() >> (128 - width) } else { (top_aligned >> (128 - width)).cast_signed() }
}

/// # Safety
/// `address` is valid for the bytes that the field touches.
#[inline]
pub unsafe fn store_bits(address: Pointer, shift: u32, width: u32, value: i128) {
    let mask = ((1_u128 << width) - 1) << shift;
    // SAFETY: the caller's promise.
    unsafe {
        let bytes =
            (bytes_of_field(address, shift, width) & !mask | value.cast_unsigned() << shift & mask).to_le_bytes();
        address.copy_from_nonoverlapping(bytes.as_ptr(), (shift + width).div_ceil(8) as usize);
    }
}

#[inline]
unsafe fn bytes_of_field(address: Pointer, shift: u32, width: u32) -> u128 {
    let mut bytes = [0; 16];
    // SAFETY: the caller's promise; a field touches at most nine bytes.
    unsafe { address.copy_to_nonoverlapping(bytes.as_mut_ptr(), (shift + width).div_ceil(8) as usize) };
    u128::from_le_bytes(bytes)
}

/// This thread's `errno`.
#[inline]
pub fn errno() -> *mut i32 {
    #[cfg(target_os = "linux")]
    use libc::__errno_location as location;
    #[cfg(not(target_os = "linux"))]
    use libc::__error as location;
    // SAFETY: it only returns an address.
    unsafe { location() }
}
