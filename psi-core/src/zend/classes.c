/* Registering classes and constants. classes.rs and api.rs document each function. */
#include "classes.h"
#include "zend_inheritance.h"

zend_string *psi_lasting_string(const char *text, size_t length) {
    zend_string *string = zend_string_init_interned(text, length, true);
    if (ZSTR_IS_INTERNED(string)) return string;
    zend_string_hash_val(string);
    GC_ADD_FLAGS(string, IS_STR_INTERNED | IS_STR_PERMANENT);
    return string;
}

zend_class_entry *psi_register_class(
    const char *name, const zend_function_entry *methods, zend_class_entry *parent,
    zend_object *(*create_handle)(zend_class_entry *)
) {
    zend_class_entry template;
    INIT_CLASS_ENTRY_EX(template, name, strlen(name), methods);
    zend_class_entry *class = zend_register_internal_class_ex(&template, parent);
    if (create_handle) {
        class->create_object = create_handle;
        class->ce_flags |= ZEND_ACC_FINAL | ZEND_ACC_NO_DYNAMIC_PROPERTIES | ZEND_ACC_NOT_SERIALIZABLE;
    }
    return class;
}

static void free_property(zval *property) { pefree(Z_PTR_P(property), true); }

psi_class *psi_new_class(zend_class_entry *entry, bool (*is_open)(zend_object *)) {
    psi_class *class = pecalloc(1, sizeof *class, true);
    psi_init_handle_handlers(&class->handlers);
    class->entry = entry;
    class->is_open = is_open;
    zend_hash_init(&class->properties, 0, NULL, free_property, true);
    return class;
}

void psi_free_class(psi_class *class) {
    zend_hash_destroy(&class->properties);
    pefree(class, true);
}

void psi_prepare_unloading(const zend_module_entry *module) {
    zend_class_entry *class;
    ZEND_HASH_FOREACH_PTR(CG(class_table), class) {
        if (class->type != ZEND_INTERNAL_CLASS || class->info.internal.module != module) continue;
        zend_string *name;
        zend_property_info *property;
        ZEND_HASH_FOREACH_STR_KEY_PTR(&class->properties_info, name, property) {
            if (property->ce != class) zend_hash_del(&class->properties_info, name);
        } ZEND_HASH_FOREACH_END();
        zend_class_constant *constant;
        ZEND_HASH_FOREACH_PTR(&class->constants_table, constant) {
            if (Z_TYPE(constant->value) != IS_CONSTANT_AST || Z_ASTVAL(constant->value)->kind != ZEND_AST_CONSTANT) continue;
            pefree(Z_AST(constant->value), true);
            ZVAL_NULL(&constant->value);
        } ZEND_HASH_FOREACH_END();
    } ZEND_HASH_FOREACH_END();
}

void psi_declare_constant(zend_class_entry *class, const char *name, zval *value) {
    zval copy = *value;
    if (Z_TYPE(copy) == IS_STRING) ZVAL_INTERNED_STR(&copy, psi_lasting_string(Z_STRVAL(copy), Z_STRLEN(copy)));
    zend_declare_class_constant(class, name, strlen(name), &copy);
}

void psi_foretell_parent(psi_class *class, psi_class *parent) { class->entry->parent = parent->entry; }

void psi_extend_class(psi_class *class, psi_class *parent, bool inherits_constructors) {
    zend_class_entry *own = class->entry, *base = parent->entry;
    zend_object *(*create)(zend_class_entry *) = own->create_object;
    /* PHP would take it for the parent's name, with which it shares its place. */
    own->parent = NULL;
    base->ce_flags &= ~ZEND_ACC_FINAL;
    zend_do_inheritance(own, base);
    base->ce_flags |= ZEND_ACC_FINAL;
    own->create_object = create;
    if (!inherits_constructors && own->constructor && own->constructor->common.scope != own) own->constructor = NULL;
    if (!inherits_constructors && own->clone && own->clone->common.scope != own) own->clone = NULL;
    psi_inherit_properties(class, parent);
}

void psi_implement_interface(psi_class *class, zend_class_entry *interface) {
    if (!instanceof_function(class->entry, interface)) zend_class_implements(class->entry, 1, interface);
}

void psi_declare_property(zend_class_entry *class, const char *name, uint32_t mask) {
    zval zero;
    if (mask & MAY_BE_NULL) ZVAL_NULL(&zero);
    else if (mask & MAY_BE_LONG) ZVAL_LONG(&zero, 0);
    else if (mask & MAY_BE_DOUBLE) ZVAL_DOUBLE(&zero, 0);
    else if (mask & MAY_BE_STRING) ZVAL_EMPTY_STRING(&zero);
    else ZVAL_FALSE(&zero);
    zend_string *key = zend_string_init_interned(name, strlen(name), true);
    zend_declare_typed_property(class, key, &zero, ZEND_ACC_PUBLIC | ZEND_ACC_READONLY, NULL, (zend_type) ZEND_TYPE_INIT_MASK(mask));
    zend_string_release(key);
}

static zend_function *find_constructor(zend_object *object) {
    if (object->ce->constructor) return object->ce->constructor;
    zend_throw_error(NULL, "Cannot directly construct %s, use a function that returns one", ZSTR_VAL(object->ce->name));
    return NULL;
}

void psi_construct(zend_class_entry *class, zval *arguments, uint32_t count, zval *out) {
    object_init_ex(out, class);
    zend_function *constructor = find_constructor(Z_OBJ_P(out));
    if (constructor) zend_call_known_instance_method(constructor, Z_OBJ_P(out), NULL, count, arguments);
}

/* The scalar types that an argument has to be converted to, or 0. */
static uint32_t coercion_of(zend_function *constructor, zval *argument, uint32_t index) {
    if (index >= constructor->common.num_args && !(constructor->common.fn_flags & ZEND_ACC_VARIADIC)) return 0;
    zend_arg_info *parameter = &constructor->common.arg_info[MIN(index, constructor->common.num_args)];
    uint32_t mask = ZEND_TYPE_PURE_MASK(parameter->type), accepted = mask | (mask & MAY_BE_DOUBLE ? MAY_BE_LONG : 0);
    bool is_scalar = mask & (MAY_BE_BOOL | MAY_BE_LONG | MAY_BE_DOUBLE | MAY_BE_STRING) && !ZEND_ARG_SEND_MODE(parameter);
    return is_scalar && !(accepted & 1 << Z_TYPE_P(argument)) ? mask : 0;
}

bool psi_constructor_coerces(zend_class_entry *class, zval *arguments, uint32_t count) {
    for (uint32_t i = 0; class->constructor && i < count; i++) {
        if (coercion_of(class->constructor, &arguments[i], i)) return true;
    }
    return false;
}

void psi_coerce_for_constructor(zend_class_entry *class, zval *arguments, uint32_t count) {
    /* Deprecations name the running function and its parameter. */
    zend_execute_data frame = {.prev_execute_data = EG(current_execute_data)};
    zend_vm_init_call_frame(&frame, ZEND_CALL_TOP_FUNCTION, class->constructor, 0, class);
    EG(current_execute_data) = &frame;
    for (uint32_t i = 0; i < count && !EG(exception); i++) {
        uint32_t mask = coercion_of(class->constructor, &arguments[i], i);
        if (mask && !psi_coerce_to_union(&arguments[i], mask, i + 1)) break;
    }
    EG(current_execute_data) = frame.prev_execute_data;
    if (EG(exception) && EG(current_execute_data)) psi_rethrow_in_script();
}

/* `__clone` declares no argument, as PHP demands, but gets one, which a debug build would refuse in its own calls. */
static zend_object *clone_handle(zend_object *original) {
    zend_object *copy = original->ce->create_object(original->ce);
    zval argument, nothing;
    ZVAL_OBJ(&argument, original);
    psi_call_directly(original->ce->clone, copy, 1, &argument, NULL, &nothing);
    return copy;
}

int psi_refuse_comparison(zval *left, zval *right) {
    bool both_objects = Z_TYPE_P(left) == IS_OBJECT && Z_TYPE_P(right) == IS_OBJECT;
    return both_objects ? ZEND_UNCOMPARABLE : zend_std_compare_objects(left, right);
}

/* PHP 8.1 refuses a dynamic property only until an assignment has cached where it would go. */
static zval *refuse_property(zend_object *object, zend_string *name, zval *value, void **cache) {
    return zend_std_write_property(object, name, value, NULL);
}

void psi_init_handle_handlers(zend_object_handlers *handlers) {
    *handlers = std_object_handlers;
    handlers->get_constructor = find_constructor;
    handlers->compare = psi_refuse_comparison;
    handlers->write_property = refuse_property;
    handlers->clone_obj = NULL;
}

void psi_complete_class(psi_class *class) {
    if (class->entry->clone) class->handlers.clone_obj = clone_handle;
    psi_install_properties(class);
    psi_install_interfaces(class);
}

void psi_init_stand_in(zend_object *object, zend_class_entry *class, const zend_object_handlers *handlers) {
    GC_SET_REFCOUNT(object, 1 << 30);
    GC_TYPE_INFO(object) = GC_OBJECT | (GC_NOT_COLLECTABLE << GC_FLAGS_SHIFT);
    object->ce = class;
    object->handlers = handlers;
}

zend_array *psi_handle_debug_info(const char *c_type, size_t length, bool open) {
    zval info;
    array_init(&info);
    add_assoc_stringl(&info, "type", c_type, length);
    add_assoc_bool(&info, "open", open);
    return Z_ARR(info);
}

zend_get_gc_buffer *psi_gc_begin(void) { return zend_get_gc_buffer_create(); }
void psi_gc_add(zend_get_gc_buffer *buffer, zval *value) { zend_get_gc_buffer_add_zval(buffer, value); }
void psi_gc_end(zend_get_gc_buffer *buffer, zval **table, int *count) { zend_get_gc_buffer_use(buffer, table, count); }

bool psi_register_constant(const char *name, size_t length, zval *value, int module) {
    /* The table's keys have their namespace in lower case. */
    char *key = zend_strndup(name, length), *last_backslash = strrchr(key, '\\');
    if (last_backslash) zend_str_tolower(key, last_backslash - key);
    zend_constant *existing = zend_hash_str_find_ptr(EG(zend_constants), key, length);
    free(key);
    bool is_nan = Z_TYPE_P(value) == IS_DOUBLE && zend_isnan(Z_DVAL_P(value));
    if (existing) return is_nan || zend_is_identical(&existing->value, value);

    int flags = CONST_CS | CONST_PERSISTENT;
    switch (Z_TYPE_P(value)) {
    case IS_LONG: zend_register_long_constant(name, length, Z_LVAL_P(value), flags, module); break;
    case IS_DOUBLE: zend_register_double_constant(name, length, Z_DVAL_P(value), flags, module); break;
    case IS_STRING: zend_register_stringl_constant(name, length, Z_STRVAL_P(value), Z_STRLEN_P(value), flags, module); break;
    default: zend_register_bool_constant(name, length, Z_TYPE_P(value) == IS_TRUE, flags, module);
    }
    return true;
}
