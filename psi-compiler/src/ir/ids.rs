//! One type of id for each kind of thing.

macro_rules! ids {
    ($($(#[$docs:meta])* $name:ident)*) => {$(index_vec::define_index_type! { $(#[$docs])* pub struct $name = u32; })*};
}

ids! {
    ClassId
    EnumId
    ExternId
    /// A private function.
    PrivateId
    /// A C value that is computed once.
    LocalId
    /// A PHP value on its way to C.
    VariableId
    /// One reading of a PHP value as an array.
    ArrayId
    /// What one expression provides C with a pointer to.
    MemoryId
    /// A place for a PHP value. It holds null, and is written once.
    OutId
    CallbackId
    /// A record of what PHP values have been converted to.
    MemoId
    /// A handle that is made before the call that makes its pointer.
    PreparedId
    /// A count of the pointers that one result has given to handles.
    OrphansId
}

/// How many passes enclose a pass. That of a whole function is 0.
pub type Depth = usize;

impl OutId {
    pub const RESULT: OutId = OutId::from_raw_unchecked(0);
}

impl MemoId {
    /// That of a whole call, which a rehearsal fills.
    pub const CALL: MemoId = MemoId::from_raw_unchecked(0);
}
