<?php
// Lists what every build of this version of PHP defines. host.rs reads it.

function printed(mixed $value): string
{
    return get_debug_type($value) . ':' . match (true) {
        is_bool($value), is_int($value) => (int) $value,
        is_float($value) => is_nan($value) ? 'nan' : bin2hex(pack('E', $value)),
        is_string($value) => bin2hex($value),
        default => '',
    };
}

$always = ['Core', 'date', 'hash', 'json', 'pcre', 'random', 'Reflection', 'SPL', 'standard', 'uri'];
foreach (array_filter($always, 'extension_loaded') as $name) {
    $extension = new ReflectionExtension($name);
    foreach (array_keys($extension->getFunctions()) as $function) echo "function $function\n";
    foreach ($extension->getClassNames() as $class) echo "class $class\n";
    foreach ($extension->getConstants() as $constant => $value) echo "constant $constant ", strtok(printed($value), ' '), "\n";
}
