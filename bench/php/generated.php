<?php
// Bindings that are made to be large.
require_once __DIR__ . '/Extension.php';

/** Each has a C function's prototype and body, its impl, and the same binding as a PHP_FUNCTION's body. */
const SHAPES = [
    [
        'int NAME(int a, int b)', 'return a ^ b;', '(int $a, int $b): int => NAME($a, $b);',
        'zend_long a, b; PARSE(2, 2, Z_PARAM_LONG(a) Z_PARAM_LONG(b)); NARROW(a); NARROW(b); RETURN_LONG(NAME(a, b));',
    ],
    [
        'long NAME(const char *s, long n)', 'return n + *s;', '(string $s): int => NAME($s, strlen($s));',
        'char *s; size_t n; PARSE(1, 1, Z_PARAM_STRING(s, n)); RETURN_LONG(NAME(s, n));',
    ],
    [
        'const char *NAME(int a)', 'return a ? "text" : 0;', '(int $a = 0): ?string => NAME($a);',
        'zend_long a = 0; PARSE(0, 1, Z_PARAM_OPTIONAL Z_PARAM_LONG(a)); NARROW(a);
         const char *text = NAME(a); if (text) RETURN_STRING(text);',
    ],
    [
        'int NAME(double *out)', '*out = 1; return 0;', '(float &$out): int => NAME(&$out);',
        'zval *out; PARSE(1, 1, Z_PARAM_ZVAL(out)); double number = 0;
         RETVAL_LONG(NAME(&number)); ZEND_TRY_ASSIGN_REF_DOUBLE(out, number);',
    ],
    [
        'struct point NAME(struct point p)', 'return p;', '(array $point): array => NAME($point);',
        'HashTable *fields; PARSE(1, 1, Z_PARAM_ARRAY_HT(fields)); struct point p = {0}; FIELD(x); FIELD(y); p = NAME(p);
         array_init(return_value); add_assoc_long(return_value, "x", p.x); add_assoc_long(return_value, "y", p.y);',
    ],
];

const ZEND_PRELUDE = <<<'C'
    #include "php.h"
    #include "library.h"
    #define PARSE(least, most, parameters) ZEND_PARSE_PARAMETERS_START(least, most) parameters ZEND_PARSE_PARAMETERS_END()
    #define NARROW(value) if (ZEND_LONG_EXCEEDS_INT(value)) return zend_value_error("out of range")
    #define FIELD(name) do { \
        zval *field = zend_hash_str_find(fields, ZEND_STRL(#name)); \
        zend_long value = field ? zval_get_long(field) : 0; \
        NARROW(value); \
        p.name = value; \
    } while (0)

    C;

/** A binding of `$count` functions, the C library for it, and the same handlers in `handlers.c`. */
function many_functions(int $count): Extension
{
    [$name, $header, $library, $functions] = ["generated_$count", "struct point { int x, y; };\n", '', ''];
    $handlers = ZEND_PRELUDE;
    for ($index = 0; $index < $count; $index++) {
        [$prototype, $body, $impl, $handler] = str_replace('NAME', "generated_f$index", SHAPES[$index % count(SHAPES)]);
        $header .= "$prototype;\n";
        $library .= "$prototype { $body }\n";
        $functions .= "    function generated::f$index$impl\n";
        $handlers .= "PHP_FUNCTION(f$index) { $handler }\n";
    }
    $path = scratch("$name/library");
    $block = "psi::psi! {\n    lib \"$path.so\";\n    #include \"library.h\"\n$functions}";
    $extension = new Extension($name, [
        'library.h' => $header,
        'library.c' => "#include \"library.h\"\n$library",
        'handlers.c' => $handlers,
        'src/lib.rs' => "$block\npsi::module!();\n",
    ]);
    execute(['cc', '-shared', '-fPIC', "$path.c", '-o', "$path.so"]);
    return $extension;
}

/** One function that takes and returns a struct of 512 ints, nested `$depth` deep. */
function nested_struct(int $depth): Extension
{
    $fields = implode(', ', array_map(fn (int $index): string => "f$index", range(1, (int) round(512 ** (1 / $depth)))));
    $types = "typedef int level0;\n";
    for ($level = 1; $level <= $depth; $level++) {
        $types .= sprintf("typedef struct { level%d $fields; } level$level;\n", $level - 1);
    }
    $same = "static inline level$depth same(level$depth value) { return value; }\n";
    $impl = 'function nested::same(array $value): array => same($value);';
    return new Extension("nested_$depth", ['src/lib.rs' => "psi::psi! {\n$types$same$impl\n}\npsi::module!();\n"]);
}
