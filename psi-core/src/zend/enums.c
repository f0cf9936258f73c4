/* Int-backed enums. classes.rs documents each function. */
#include "php.h"
#include "zend_enum.h"

static const zend_module_entry *own_module;

zend_class_entry *psi_register_enum(const char *name) {
    own_module = EG(current_module);
    return zend_register_internal_enum(name, IS_LONG, NULL);
}

void psi_add_case(zend_class_entry *class, const char *name, zend_long value) {
    zval backing;
    ZVAL_LONG(&backing, value);
    zend_enum_add_case_cstr(class, name, &backing);
}

/* Each request has its own object for a case, so the constant is an expression that names the case. */
void psi_add_case_alias(zend_class_entry *class, const char *name, const char *original) {
    char text[512];
    size_t length = slprintf(text, sizeof text, "self::%s", original);
    zend_ast_ref *tree = pecalloc(1, sizeof(zend_ast_ref) + sizeof(zend_ast_zval), true);
    GC_SET_REFCOUNT(tree, 1);
    GC_TYPE_INFO(tree) = GC_CONSTANT_AST | GC_PERSISTENT | GC_IMMUTABLE;
    zend_ast_zval *node = (zend_ast_zval *) GC_AST(tree);
    node->kind = ZEND_AST_CONSTANT;
    ZVAL_INTERNED_STR(&node->val, zend_string_init_interned(text, length, true));
    zval value;
    ZVAL_AST(&value, tree);
    Z_TYPE_FLAGS(value) = 0;
    zend_declare_class_constant(class, name, strlen(name), &value);
}

void psi_end_enum(const char *name) {
    zend_class_entry *class = zend_hash_str_find_ptr_lc(CG(class_table), name, strlen(name));
    if (!class) return;
    zend_class_constant *constant;
    ZEND_HASH_FOREACH_PTR(&class->constants_table, constant) {
        if (Z_TYPE(constant->value) != IS_CONSTANT_AST || Z_ASTVAL(constant->value)->kind != ZEND_AST_CONSTANT) continue;
        pefree(Z_AST(constant->value), true);
        ZVAL_NULL(&constant->value);
    } ZEND_HASH_FOREACH_END();
}

zend_object *psi_case_at(zend_class_entry *class, uint32_t position) {
    zend_class_constant *constant = Z_PTR(CE_CONSTANTS_TABLE(class)->arData[position].val);
    if (UNEXPECTED(Z_TYPE(constant->value) == IS_CONSTANT_AST)) zval_update_constant_ex(&constant->value, class);
    return Z_OBJ(constant->value);
}

bool psi_is_own_case(zend_object *object) {
    zend_class_entry *class = object->ce;
    return (class->ce_flags & ZEND_ACC_ENUM) && class->type == ZEND_INTERNAL_CLASS && class->info.internal.module == own_module;
}
