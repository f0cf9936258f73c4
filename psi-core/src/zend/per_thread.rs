//! State that each of PHP's threads has for itself.

/// `thread_local!`, for what only PHP's threads touch. Without thread safety there is one of those, and a static saves
/// the call that a shared library needs to find a thread-local.
///
/// Nothing in it may need dropping: a thread-local destructor would keep `dlclose` from unloading the extension.
macro_rules! per_thread {
    ($(#[$attribute:meta])* static $name:ident: $ty:ty = $value:expr;) => {
        #[cfg(php_zts)]
        thread_local! { $(#[$attribute])* static $name: $ty = const { $value }; }
        #[cfg(not(php_zts))]
        $(#[$attribute])*
        static $name: $crate::zend::per_thread::OnlyThread<$ty> = $crate::zend::per_thread::OnlyThread($value);
    };
}

pub(crate) use per_thread;

#[cfg(not(php_zts))]
pub(crate) struct OnlyThread<T>(pub T);

// SAFETY: a callback on any other thread turns back before it gets to one.
#[cfg(not(php_zts))]
unsafe impl<T> Sync for OnlyThread<T> {}

#[cfg(not(php_zts))]
impl<T> OnlyThread<T> {
    #[inline(always)]
    pub fn with<R>(&self, visit: impl FnOnce(&T) -> R) -> R {
        visit(&self.0)
    }
}
