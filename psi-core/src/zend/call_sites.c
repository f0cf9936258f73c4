/* Prepares a script's syntax tree for frameless calls of the module's functions. api.rs documents each function.
 *
 * This is not an optimizer pass, since those run only with opcache. */
#include "classes.h"

#if PHP_VERSION_ID < 80400
void psi_watch_call_sites(const zend_module_entry *module) {}
void psi_leave_call_sites(void) {}
#else
static const zend_module_entry *own_module;
static zend_ast_process_t displaced;

/* What names mean at one place in a file. The tables map lower-case aliases to full names. */
typedef struct {
    zend_string *namespace;
    HashTable functions, namespaces;
    uintptr_t stack_floor;
} names;

static zend_string *joined(zend_string *prefix, const char *rest, size_t length) {
    if (!prefix) return zend_string_init(rest, length, false);
    return zend_string_concat3(ZSTR_VAL(prefix), ZSTR_LEN(prefix), "\\", 1, rest, length);
}

static bool is_frameless(zend_string *prefix, const char *rest, size_t length) {
    zend_string *name = joined(prefix, rest, length);
    zend_function *function = zend_hash_find_ptr_lc(CG(function_table), name);
    zend_string_release(name);
    return function && function->type == ZEND_INTERNAL_FUNCTION && function->internal_function.module == own_module &&
           function->internal_function.frameless_function_infos;
}

static void import(names *names, zend_string *prefix, zend_ast *list, uint32_t kind) {
    zend_ast_list *imports = zend_ast_get_list(list);
    for (uint32_t i = 0; i < imports->children; i++) {
        zend_ast *import = imports->child[i];
        uint32_t own_kind = kind ? kind : import->attr;
        if (own_kind == ZEND_SYMBOL_CONST) continue;

        zend_string *name = zend_ast_get_str(import->child[0]);
        zend_string *alias = zend_string_tolower(import->child[1] ? zend_ast_get_str(import->child[1]) : name);
        const char *separator = zend_memrchr(ZSTR_VAL(alias), '\\', ZSTR_LEN(alias));
        const char *last = separator ? separator + 1 : ZSTR_VAL(alias);
        zval full;
        ZVAL_STR(&full, joined(prefix, ZSTR_VAL(name), ZSTR_LEN(name)));
        HashTable *table = own_kind == ZEND_SYMBOL_FUNCTION ? &names->functions : &names->namespaces;
        zend_hash_str_update(table, last, strlen(last), &full);
        zend_string_release(alias);
    }
}

static zend_string *imported(HashTable *table, const char *alias, size_t length) {
    /* A zval's pointer is its string. */
    return zend_hash_str_find_ptr_lc(table, alias, length);
}

typedef enum { OTHER, OURS, OURS_UNLESS_SHADOWED } callee;

/* Follows PHP's rules for a function's name. One that is ours in the current namespace is marked as such, or PHP would
 * look for it at run time. */
static callee resolve(names *names, zend_ast *name_ast) {
    zend_string *name = zend_ast_get_str(name_ast), *prefix = names->namespace;
    const char *rest = ZSTR_VAL(name), *separator = memchr(rest, '\\', ZSTR_LEN(name));
    zend_string *import = NULL;
    if (name_ast->attr == ZEND_NAME_FQ) {
        prefix = NULL;
        if (separator == rest) rest++;
    } else if (name_ast->attr == ZEND_NAME_NOT_FQ && separator) {
        if ((import = imported(&names->namespaces, rest, separator - rest))) prefix = import, rest = separator + 1;
    } else if (name_ast->attr == ZEND_NAME_NOT_FQ) {
        if ((import = imported(&names->functions, rest, ZSTR_LEN(name)))) {
            return is_frameless(NULL, ZSTR_VAL(import), ZSTR_LEN(import)) ? OURS : OTHER;
        }
        if (!is_frameless(prefix, rest, ZSTR_LEN(name))) {
            return prefix && is_frameless(NULL, rest, ZSTR_LEN(name)) ? OURS_UNLESS_SHADOWED : OTHER;
        }
        name_ast->attr = ZEND_NAME_RELATIVE;
    }
    return is_frameless(prefix, rest, ZSTR_VAL(name) + ZSTR_LEN(name) - rest) ? OURS : OTHER;
}

static bool is_variable(zend_ast *ast) { return ast->kind == ZEND_AST_VAR && ast->child[0]->kind == ZEND_AST_ZVAL; }

static bool may_assign(zend_ast *ast) {
    return ast->kind != ZEND_AST_ZVAL && ast->kind != ZEND_AST_CONST && !is_variable(ast);
}

/* `true ? $variable : null`, which PHP compiles to a copy. */
static zend_ast *copied(zend_ast *variable) {
    zval yes, null;
    ZVAL_TRUE(&yes);
    ZVAL_NULL(&null);
    uint32_t line = zend_ast_get_lineno(variable);
    zend_ast *condition = zend_ast_create_zval_with_lineno(&yes, line);
    return zend_ast_create(ZEND_AST_CONDITIONAL, condition, variable, zend_ast_create_zval_with_lineno(&null, line));
}

/* A frameless call reads its variables after all other arguments, which may have changed them. */
static void read_in_order(zend_ast *call, callee callee) {
    zend_ast_list *arguments = zend_ast_get_list(call->child[1]);
    uint32_t last_to_assign = 0;
    for (uint32_t i = 0; i < arguments->children; i++) {
        zend_ast *argument = arguments->child[i];
        if (i == 3 || argument->kind == ZEND_AST_UNPACK || argument->kind == ZEND_AST_NAMED_ARG) return;
        if (may_assign(argument)) last_to_assign = i;
    }
    for (uint32_t i = 0; i < last_to_assign; i++) {
        if (!is_variable(arguments->child[i])) continue;
        if (callee == OURS) {
            arguments->child[i] = copied(arguments->child[i]);
            continue;
        }
        /* The function that shadows ours may take a reference, which a copy would break. `...[]` asks for a frame. */
        zend_ast *nothing = zend_ast_create(ZEND_AST_UNPACK, zend_ast_create_list(0, ZEND_AST_ARRAY));
        call->child[1] = zend_ast_list_add(call->child[1], nothing);
        return;
    }
}

static void visit(names *names, zend_ast *ast);

static void visit_all(names *names, zend_ast **children, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) visit(names, children[i]);
}

static void visit_call(names *names, zend_ast *call) {
    zend_ast *name = call->child[0];
    bool is_named = name->kind == ZEND_AST_ZVAL && Z_TYPE_P(zend_ast_get_zval(name)) == IS_STRING;
    /* PHP makes the message of a failed assertion from the tree. */
    if (is_named && zend_string_equals_literal_ci(zend_ast_get_str(name), "assert")) return;

    visit_all(names, call->child, 2);
    if (!is_named || call->child[1]->kind != ZEND_AST_ARG_LIST) return;
    callee callee = resolve(names, name);
    if (callee != OTHER) read_in_order(call, callee);
}

static void visit(names *names, zend_ast *ast) {
    /* PHP's compiler needs more stack than this walk, and will refuse such a file itself. */
    if (!ast || (uintptr_t) __builtin_frame_address(0) < names->stack_floor) return;
    switch (ast->kind) {
    case ZEND_AST_NAMESPACE:
        names->namespace = ast->child[0] ? zend_ast_get_str(ast->child[0]) : NULL;
        zend_hash_clean(&names->functions);
        zend_hash_clean(&names->namespaces);
        return visit(names, ast->child[1]);
    case ZEND_AST_USE: return import(names, NULL, ast, ast->attr);
    case ZEND_AST_GROUP_USE: return import(names, zend_ast_get_str(ast->child[0]), ast->child[1], ast->attr);
    case ZEND_AST_CALL: return visit_call(names, ast);
    }
    if (zend_ast_is_list(ast)) {
        visit_all(names, zend_ast_get_list(ast)->child, zend_ast_get_list(ast)->children);
    } else if (!zend_ast_is_special(ast)) {
        visit_all(names, ast->child, zend_ast_get_num_children(ast));
    } else if (ast->kind >= ZEND_AST_FUNC_DECL) {
        zend_ast_decl *declaration = (zend_ast_decl *) ast;
        visit_all(names, declaration->child, sizeof declaration->child / sizeof *declaration->child);
    }
}

static void process(zend_ast *file) {
    if (displaced) displaced(file);
    names names = {.stack_floor = psi_stack_floor()};
    zend_hash_init(&names.functions, 0, NULL, ZVAL_PTR_DTOR, false);
    zend_hash_init(&names.namespaces, 0, NULL, ZVAL_PTR_DTOR, false);
    visit(&names, file);
    zend_hash_destroy(&names.functions);
    zend_hash_destroy(&names.namespaces);
}

void psi_watch_call_sites(const zend_module_entry *module) {
    /* What dl() loads has no frameless handlers. */
    if (module->type == MODULE_TEMPORARY) return;
    own_module = module;
    displaced = zend_ast_process;
    zend_ast_process = process;
}

void psi_leave_call_sites(void) {
    if (zend_ast_process == process) zend_ast_process = displaced;
}
#endif
