<?php
// Valgrind objects to how PCRE's compiled patterns read.
ini_set('pcre.jit', '0');


/** What a closure prints, warns of, and returns or throws. The twin's namespace and object numbers are left out. */
function observed(Closure $use, string $class): string
{
    ob_start();
    set_error_handler(fn (int $level) => print "warning $level ");
    try {
        echo json_encode($use($class), JSON_PRESERVE_ZERO_FRACTION);
    } catch (Throwable $thrown) {
        echo $thrown::class;
    }
    restore_error_handler();
    return preg_replace(['/twin\\\\+/', '/#\d+/', '/\s+/'], ['', '', ' '], ob_get_clean());
}

/** Prints what the closure does with a class of psi's, which must be what it does with its twin, where there is one. */
function compare_with_twin(string $class, array $uses): void
{
    foreach ($uses as $name => $use) {
        for ($run = 0; $run < 8; $run++) $own = observed($use, $class);
        $twin = class_exists("twin\\$class") ? observed($use, "twin\\$class") : $own;
        echo "$name: $own\n", $own === $twin ? '' : "  but PHP's own: $twin\n";
    }
}
