/* The parts of PHP's API that are macros or that differ between versions. api.rs documents each function. */
#include "php.h"
#include "zend_exceptions.h"

bool psi_try(void (*body)(void *, void *), void *first, void *second) {
    JMP_BUF *const outer = EG(bailout);
    zend_execute_data *const frame = EG(current_execute_data);
    JMP_BUF landing;
    if (UNEXPECTED(SETJMP(landing))) {
        EG(bailout) = outer;
        EG(current_execute_data) = frame;
        return false;
    }
    EG(bailout) = &landing;
    body(first, second);
    EG(bailout) = outer;
    return true;
}

void psi_make_reference(zval *value) { ZVAL_NEW_REF(value, value); }

bool psi_assign_typed_reference(zend_reference *reference, zval *value) {
    return zend_try_assign_typed_ref_ex(reference, value, ZEND_ARG_USES_STRICT_TYPES()) == SUCCESS;
}

bool psi_caller_is_strict(void) {
    /* A frameless call has no frame of its own, so the current one is the caller's. */
    zend_execute_data *frame = EG(current_execute_data);
    return ZEND_USER_CODE(frame->func->type) ? ZEND_CALL_USES_STRICT_TYPES(frame) : ZEND_ARG_USES_STRICT_TYPES();
}

bool psi_has_extra_named_arguments(zend_execute_data *frame) {
    return ZEND_CALL_INFO(frame) & ZEND_CALL_HAS_EXTRA_NAMED_PARAMS;
}

bool psi_coerce(zval *value, uint8_t type, uint32_t argument) {
    zend_long integer;
    double real;
    bool boolean;
    zend_string *string;
    switch (type) {
    case IS_LONG:
        if (!zend_parse_arg_long_weak(value, &integer, argument)) return false;
        zval_ptr_dtor(value);
        ZVAL_LONG(value, integer);
        return true;
    case IS_DOUBLE:
        if (!zend_parse_arg_double_weak(value, &real, argument)) return false;
        zval_ptr_dtor(value);
        ZVAL_DOUBLE(value, real);
        return true;
    case IS_TRUE:
        if (!zend_parse_arg_bool_weak(value, &boolean, argument)) return false;
        zval_ptr_dtor(value);
        ZVAL_BOOL(value, boolean);
        return true;
    case IS_STRING:
        return zend_parse_arg_str_weak(value, &string, argument);
    default:
        return false;
    }
}

bool psi_coerce_to_union(zval *value, uint32_t mask, uint32_t argument) {
    bool is_strict = psi_caller_is_strict();
    if (is_strict || Z_TYPE_P(value) != IS_NULL) return zend_verify_scalar_type_hint(mask, value, is_strict, false);
    /* As for any built-in's scalar, null is deprecated. */
    return psi_coerce(value, mask & MAY_BE_LONG ? IS_LONG : mask & MAY_BE_DOUBLE ? IS_DOUBLE : mask & MAY_BE_STRING ? IS_STRING : IS_TRUE, argument);
}

void psi_cast(zval *value, uint8_t type) {
    switch (type) {
    case IS_LONG: convert_to_long(value); break;
    case IS_DOUBLE: convert_to_double(value); break;
    case IS_TRUE: convert_to_boolean(value); break;
    case IS_STRING: convert_to_string(value); break;
    case IS_ARRAY: convert_to_array(value); break;
    }
}

void psi_read_number(zend_string *text, zval *number) {
    zend_long integer;
    double real;
    switch (is_numeric_string(ZSTR_VAL(text), ZSTR_LEN(text), &integer, &real, false)) {
    case IS_LONG: ZVAL_LONG(number, integer); break;
    case IS_DOUBLE: ZVAL_DOUBLE(number, real); break;
    }
}

const char *psi_describe(zval *value) {
#if PHP_VERSION_ID >= 80300
    return zend_zval_value_name(value);
#else
    return Z_TYPE_P(value) == IS_OBJECT ? ZSTR_VAL(Z_OBJCE_P(value)->name) : zend_zval_type_name(value);
#endif
}

bool psi_path_is_allowed(const char *path) {
    if (!PG(open_basedir) || !*PG(open_basedir)) return true;
    /* PHP would warn of a longer one, and so run an error handler. */
    return strlen(path) < MAXPATHLEN && php_check_open_basedir_ex(path, false) == 0;
}

zend_class_entry *psi_find_class(const char *name, size_t length) {
    return zend_hash_str_find_ptr_lc(CG(class_table), name, length);
}

void psi_deprecate(const char *message) { php_error_docref(NULL, E_DEPRECATED, "%s", message); }
void psi_startup_warning(const char *message) { zend_error(E_CORE_WARNING, "%s", message); }

void psi_throw_from_function(zend_class_entry *class, const char *message) {
    if (EG(exception)) return;
    /* A handle freed at shutdown can call a kept callback while no function is running. */
    if (!EG(current_execute_data) || !EG(current_execute_data)->func) {
        zend_throw_exception(class, message, 0);
        return;
    }
    zend_string *function = get_active_function_or_method_name();
    zend_throw_exception_ex(class, 0, "%s(): %s", ZSTR_VAL(function), message);
    zend_string_release(function);
}

void psi_throw_values(zend_class_entry *class, zval *values, const char *const *properties, size_t count) {
    if (EG(exception)) return;
    if (!class) class = zend_ce_exception;
    zval exception;
    object_init_ex(&exception, class);
    zend_object *object = Z_OBJ(exception);
    zend_class_entry *base = instanceof_function(class, zend_ce_exception) ? zend_ce_exception : zend_ce_error;
    if (Z_TYPE(values[0]) == IS_STRING) zend_update_property_ex(base, object, ZSTR_KNOWN(ZEND_STR_MESSAGE), &values[0]);
    if (Z_TYPE(values[1]) == IS_LONG) zend_update_property_ex(base, object, ZSTR_KNOWN(ZEND_STR_CODE), &values[1]);
    for (size_t i = 0; i < count; i++) {
        zend_property_info *property = zend_hash_str_find_ptr(&class->properties_info, properties[i], strlen(properties[i]));
        zval *value = &values[2 + i];
        /* The type of another block's property is not known when the extension is built. */
        if (!zend_verify_property_type(property, value, true)) return zval_ptr_dtor(&exception);
        ZVAL_COPY(OBJ_PROP(object, property->offset), value);
    }
    zend_throw_exception_object(&exception);
}

void psi_raise_timeout(void) {
#if PHP_VERSION_ID >= 80200
    if (zend_atomic_bool_load_ex(&EG(timed_out))) zend_timeout();
#else
    if (EG(timed_out)) zend_timeout();
#endif
}

typedef struct {
    zend_object *exception;
    const zend_op *opline;
} psi_aside;

psi_aside psi_set_exception_aside(void) {
    if (!EG(exception) || zend_is_unwind_exit(EG(exception))) return (psi_aside) {0};
    /* A script's frame must be on its way to its handler before other code runs, as it is for a destructor. */
    zend_execute_data *frame = EG(current_execute_data);
    if (frame && frame->func && ZEND_USER_CODE(frame->func->type)) zend_rethrow_exception(frame);
    psi_aside aside = {EG(exception), EG(opline_before_exception)};
    EG(exception) = NULL;
    return aside;
}

void psi_restore_exception(psi_aside aside) {
    if (!aside.exception) return;
    EG(opline_before_exception) = aside.opline;
    if (!EG(exception)) {
        EG(exception) = aside.exception;
    } else if (zend_is_unwind_exit(EG(exception))) {
        OBJ_RELEASE(aside.exception);
    } else {
        zend_exception_set_previous(EG(exception), aside.exception);
    }
}
