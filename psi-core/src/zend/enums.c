/* Int-backed enums. classes.rs documents each function. */
#include "classes.h"
#include "zend_enum.h"

static const zend_module_entry *own_module;

zend_class_entry *psi_register_enum(const char *name) {
    own_module = EG(current_module);
    zend_class_entry *class = zend_register_internal_enum(name, IS_LONG, NULL);
    /* Older PHPs leave this out. */
    class->ce_flags |= ZEND_ACC_FINAL;
    /* Each case refers to the name without counting. */
    zend_string_release(class->name);
    class->name = psi_lasting_string(name, strlen(name));
    return class;
}

void psi_add_case(zend_class_entry *class, const char *name, zend_long value) {
    zval backing;
    ZVAL_LONG(&backing, value);
    zend_enum_add_case(class, psi_lasting_string(name, strlen(name)), &backing);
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
    ZVAL_INTERNED_STR(&node->val, psi_lasting_string(text, length));
    zval value;
    ZVAL_AST(&value, tree);
    Z_TYPE_FLAGS(value) = 0;
    zend_declare_class_constant(class, name, strlen(name), &value);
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
