/* Declaring the properties of a handle class, and using one at a time. */
#include "properties.h"

/* An assignment's own value, where that is not the one that was given. It is a string or less. */
ZEND_TLS zval last_coerced;
/* The one that was given, which the VM copies at once. Script code may have changed or freed the variable that had it. */
ZEND_TLS zval last_given;

static const zend_internal_arg_info value_parameter[] = {{.name = "value"}};

static void init_hook(zend_function *hook, zend_class_entry *class, const char *property, const char *kind, zif_handler handler) {
    char name[512];
    size_t length = slprintf(name, sizeof name, "$%s::%s", property, kind);
    hook->internal_function = (zend_internal_function) {
        .type = ZEND_INTERNAL_FUNCTION,
        .fn_flags = ZEND_ACC_PUBLIC,
        .function_name = psi_lasting_string(name, length),
        .scope = class,
        .num_args = kind[0] == 's',
        .arg_info = (zend_internal_arg_info *) value_parameter,
        .handler = handler,
        .module = class->info.internal.module,
    };
}

/* The optimizer trusts the parent's type. Within one block, the build has checked this. */
static void require_same_type(zend_class_entry *class, zend_type type, zend_property_info *inherited) {
    zend_type other = inherited->type;
    bool has_same_name = ZEND_TYPE_HAS_NAME(type)
        ? ZEND_TYPE_HAS_NAME(other) && zend_string_equals_ci(ZEND_TYPE_NAME(type), ZEND_TYPE_NAME(other))
        : !ZEND_TYPE_HAS_NAME(other);
    if (has_same_name && ZEND_TYPE_PURE_MASK(type) == ZEND_TYPE_PURE_MASK(other)) return;
    zend_error_noreturn(
        E_CORE_ERROR, "Type of %s::$%s must be %s (as in class %s)", ZSTR_VAL(class->name), ZSTR_VAL(inherited->name),
        ZSTR_VAL(zend_type_to_string(other)), ZSTR_VAL(inherited->ce->name)
    );
}

void psi_declare_hooked_property(psi_class *class, const zend_internal_arg_info *declared, zif_handler get, zif_handler set, bool is_field) {
    zend_type type = ZEND_TYPE_INIT_MASK(ZEND_TYPE_PURE_MASK(declared->type));
    if (declared->type.ptr) {
        zend_string *name = psi_lasting_string(declared->type.ptr, strlen(declared->type.ptr));
        type = (zend_type) ZEND_TYPE_INIT_CLASS(name, ZEND_TYPE_ALLOW_NULL(type), 0);
    }
    uint32_t flags = ZEND_ACC_PUBLIC | (set ? 0 : ZEND_ACC_READONLY);
#if PHP_VERSION_ID >= 80400
    flags |= ZEND_ACC_VIRTUAL;
#endif
    zval unset = {0};
    zend_string *name = psi_lasting_string(declared->name, strlen(declared->name));
    psi_property *inherited = zend_hash_find_ptr(&class->properties, name);
    if (inherited) require_same_type(class->entry, type, inherited->info);
    psi_property property = {.info = zend_declare_typed_property(class->entry, name, &unset, flags, NULL, type), .is_field = is_field};
    init_hook(&property.get, class->entry, declared->name, "get", get);
    init_hook(&property.set, class->entry, declared->name, "set", set);
    zend_hash_update_mem(&class->properties, name, &property, sizeof property);
}

void psi_inherit_properties(psi_class *class, psi_class *parent) {
    /* PHP does not export the function that builds this table. */
    size_t size = parent->entry->default_properties_count * sizeof(zend_property_info *);
    if (size) class->entry->properties_info_table = memcpy(pemalloc(size, true), parent->entry->properties_info_table, size);
    zend_string *name;
    psi_property *property;
    ZEND_HASH_FOREACH_STR_KEY_PTR(&parent->properties, name, property) {
        zend_hash_add_mem(&class->properties, name, property, sizeof *property);
    } ZEND_HASH_FOREACH_END();
}

/* The VM takes the cache for its own only if that starts with the object's class entry. */
static zend_always_inline psi_property *find(zend_object *object, zend_string *name, void **cache) {
    psi_class *class = psi_class_of(object);
    if (EXPECTED(cache && cache[0] == class)) return cache[1];
    psi_property *property = zend_hash_find_ptr(&class->properties, name);
    if (cache) cache[0] = class, cache[1] = property, cache[2] = NULL;
    return property;
}

static ZEND_COLD zval *refuse(const char *format, zend_object *object, zend_string *name, zval *instead) {
    zend_throw_error(NULL, format, ZSTR_VAL(object->ce->name), ZSTR_VAL(name));
    return instead;
}

static zend_never_inline zval *read_in_general(zend_object *object, zend_string *name, int purpose, void **cache, zval *result) {
    psi_property *property = find(object, name, cache);
    if (UNEXPECTED(!property)) return zend_std_read_property(object, name, purpose, NULL, result);
    if (UNEXPECTED(!psi_can_read(property))) return refuse("Property %s::$%s is write-only", object, name, &EG(uninitialized_zval));
    if (EXPECTED(purpose == BP_VAR_R || purpose == BP_VAR_IS)) return psi_read_property(property, object, result), result;

    GC_ADDREF(object);
    psi_read_property(property, object, result);
    if (Z_TYPE_P(result) != IS_OBJECT && !EG(exception)) refuse("Indirect modification of %s::$%s is not allowed", object, name, NULL);
    OBJ_RELEASE(object);
    return result;
}

static zval *read_property(zend_object *object, zend_string *name, int purpose, void **cache, zval *result) {
    if (UNEXPECTED(purpose != BP_VAR_R || !cache || cache[0] != psi_class_of(object) || !cache[1] || !psi_can_read(cache[1]))) {
        return read_in_general(object, name, purpose, cache, result);
    }
    psi_read_property(cache[1], object, result);
    return result;
}

static bool is_strict(void) {
    zend_execute_data *frame = EG(current_execute_data);
    return frame && frame->func && ZEND_CALL_USES_STRICT_TYPES(frame);
}

/* For `+=`, the VM passes a temporary of its own, and takes that for the result whatever the handler returns. */
static bool is_compound_assignment(void) {
    zend_execute_data *frame = EG(current_execute_data);
    return frame && frame->func && ZEND_USER_CODE(frame->func->type) && frame->opline->opcode == ZEND_ASSIGN_OBJ_OP;
}

static bool is_result_used(void) {
    zend_execute_data *frame = EG(current_execute_data);
    if (!frame || !frame->func || !ZEND_USER_CODE(frame->func->type)) return false;
    return frame->opline->opcode == ZEND_ASSIGN_OBJ && frame->opline->result_type != IS_UNUSED;
}

/* Gives up a reference. The last one is left for the VM to count again, if that wants the value. */
static zend_always_inline zval *as_result(zval *value) {
    if (Z_REFCOUNTED_P(value)) {
        if (UNEXPECTED(Z_REFCOUNT_P(value) == 1) && !is_result_used()) return zval_ptr_dtor(value), &EG(uninitialized_zval);
        Z_DELREF_P(value);
    }
    ZVAL_COPY_VALUE(&last_given, value);
    return &last_given;
}

static zval *write_property(zend_object *object, zend_string *name, zval *value, void **cache) {
    psi_property *property = find(object, name, cache);
    if (UNEXPECTED(!property)) return zend_std_write_property(object, name, value, NULL);
    if (UNEXPECTED(!property->set.internal_function.handler)) return refuse("Cannot modify readonly property %s::$%s", object, name, &EG(error_zval));

    zval checked, nothing;
    GC_ADDREF(object);
    ZVAL_COPY_DEREF(&checked, value);
    uint8_t given = Z_TYPE(checked);
    if (ZEND_TYPE_CONTAINS_CODE(property->info->type, given) || zend_verify_property_type(property->info, &checked, is_strict())) {
        if (!EG(exception)) psi_call_directly(&property->set, object, 1, &checked, NULL, &nothing);
    }
    OBJ_RELEASE(object);
    if (UNEXPECTED(EG(exception))) return zval_ptr_dtor(&checked), &EG(error_zval);
    if (EXPECTED(Z_TYPE(checked) == given)) return as_result(&checked);
    /* The optimizer trusts that an assignment has its property's type. */
    zval *result = is_compound_assignment() ? value : &last_coerced;
    zval_ptr_dtor(result);
    ZVAL_COPY_VALUE(result, &checked);
    return result;
}

void psi_forget_assignment(void) {
    zval_ptr_dtor_nogc(&last_coerced);
    ZVAL_UNDEF(&last_coerced);
}

static zval *address_of_property(zend_object *object, zend_string *name, int purpose, void **cache) {
    return find(object, name, cache) ? NULL : zend_std_get_property_ptr_ptr(object, name, purpose, NULL);
}

static int has_property(zend_object *object, zend_string *name, int question, void **cache) {
    psi_property *property = find(object, name, cache);
    if (!property || question == ZEND_PROPERTY_EXISTS) return property != NULL;
    zval room, *value = read_property(object, name, BP_VAR_IS, cache, &room);
    bool answer = question == ZEND_PROPERTY_NOT_EMPTY ? zend_is_true(value) : Z_TYPE_P(value) != IS_NULL;
    zval_ptr_dtor(value);
    return answer;
}

static void unset_property(zend_object *object, zend_string *name, void **cache) {
    if (find(object, name, cache)) refuse("Cannot unset hooked property %s::$%s", object, name, NULL);
}

void psi_install_properties(psi_class *class) {
    if (zend_hash_num_elements(&class->properties) == 0) return;
    class->handlers.read_property = read_property;
    class->handlers.write_property = write_property;
    class->handlers.get_property_ptr_ptr = address_of_property;
    class->handlers.has_property = has_property;
    class->handlers.unset_property = unset_property;
    psi_install_property_views(class);
}
