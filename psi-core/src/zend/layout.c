/* What the Rust side assumes about PHP's headers. A PHP that differs fails the build here. */
#include "php.h"
#include "zend_exceptions.h"
#include "zend_fibers.h"
#include "zend_system_id.h"

#define HOLDS(condition) _Static_assert(condition, "psi does not support this PHP: " #condition)
#define AT(type, field, offset) HOLDS(offsetof(type, field) == offset)
#define DECLARED(function, result, ...) HOLDS(__builtin_types_compatible_p(__typeof__(function), result(__VA_ARGS__)))

HOLDS((GC_INFO_MASK | GC_NOT_COLLECTABLE << GC_FLAGS_SHIFT) == 0xfffffc10);
HOLDS(sizeof(zend_long) == 8 && sizeof(void *) == 8 && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__);

/* zval.rs */
HOLDS(sizeof(zval) == 16);
AT(zval, u1.v.type, 8);
AT(zend_reference, val, 8);
AT(zend_reference, sources, 24);
HOLDS(IS_UNDEF == 0 && IS_NULL == 1 && IS_FALSE == 2 && IS_TRUE == 3 && IS_LONG == 4 && IS_DOUBLE == 5);
HOLDS(IS_STRING_EX == 0x106 && IS_ARRAY_EX == 0x307 && IS_OBJECT_EX == 0x308 && IS_RESOURCE == 9 && IS_REFERENCE == 10);

/* string.rs */
AT(zend_string, h, 8);
AT(zend_string, len, 16);
AT(zend_string, val, 24);
HOLDS(GC_STRING == 0x16 && IS_STR_INTERNED == 0x40 && (IS_STR_PERSISTENT | IS_STR_PERMANENT) == 0x180);

/* array.rs */
HOLDS(sizeof(zend_array) == 56 && sizeof(Bucket) == 32 && GC_ARRAY == 7);
AT(zend_array, nTableMask, 12);
AT(zend_array, arData, 16);
AT(zend_array, nNumUsed, 24);
AT(zend_array, nNumOfElements, 28);
AT(zend_array, nTableSize, 32);
AT(zend_array, nNextFreeElement, 40);
AT(Bucket, key, 24);
HOLDS(HASH_FLAG_PACKED == 4 && HASH_FLAG_UNINITIALIZED == 8 && HASH_FLAG_STATIC_KEYS == 16 && HT_MIN_SIZE == 8 && HT_MAX_SIZE >= 0x40000000);
HOLDS(HT_SIZE_TO_MASK(8) == (uint32_t) -16 && HT_IDX_TO_HASH(3) == 3 && HT_INVALID_IDX == (uint32_t) -1);

/* arginfo.rs */
HOLDS(sizeof(zend_internal_arg_info) == 32 && sizeof(zend_internal_function_info) == 32);
AT(zend_internal_arg_info, type.type_mask, 16);
AT(zend_internal_arg_info, default_value, 24);
HOLDS(MAY_BE_CALLABLE == 1 << IS_CALLABLE && MAY_BE_VOID == 1 << IS_VOID);

/* api.rs, heap.rs */
HOLDS(MODULE_TEMPORARY == 2 && ZEND_CALL_FRAME_SLOT * sizeof(zval) == sizeof(zend_execute_data));
DECLARED(zend_wrong_parameters_count_error, void, uint32_t, uint32_t);
HOLDS(GC_INFO_SHIFT == 10 && IS_OBJ_WEAKLY_REFERENCED << GC_FLAGS_SHIFT == 1 << 7);
DECLARED(zend_fiber_switch_block, void, void);
DECLARED(zend_fiber_switch_unblock, void, void);
DECLARED(zend_memory_usage, size_t, bool);
DECLARED(zend_unexpected_extra_named_error, void, void);
DECLARED(zend_argument_error, void, zend_class_entry *, uint32_t, const char *, ...);
DECLARED(zend_register_functions, zend_result, zend_class_entry *, const zend_function_entry *, HashTable *, int);
DECLARED(zend_unregister_functions, void, const zend_function_entry *, int, HashTable *);
DECLARED(zend_add_system_entropy, zend_result, const char *, const char *, const void *, size_t);
HOLDS(sizeof(zend_empty_string) == 8 && sizeof(zend_one_char_string) == 256 * 8);
#if !ZEND_DEBUG
DECLARED(_emalloc_32, void *, void);
DECLARED(_emalloc_320, void *, void);
#endif
#if PHP_VERSION_ID >= 80200
HOLDS(ZEND_ACC_COMPILE_TIME_EVAL == 1 << 27);
#endif
#if PHP_VERSION_ID >= 80400
HOLDS(sizeof(zend_frameless_function_info) == 16);
#endif
