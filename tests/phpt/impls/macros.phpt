--TEST--
A decl may be a function-like macro
--FILE--
<?php
require __DIR__ . '/../checks.inc';

gives([2 ** 41, 2.5], fn () => [decls\twice_int(2 ** 40), decls\twice_float(1.25)]);
gives([8, 2], fn () => [decls\size(1), decls\size_after_cast(1)]);
gives(ord('q'), fn () => decls\first_byte('quiet'));
gives(5, fn () => decls\calling_macro(7, 2));

gives(8, fn () => decls\twice_once());
notes('evaluated', fn () => decls\twice_once());

// The macro of this name gives 0.
gives(9, fn () => decls\prototype(9));
?>
done
--EXPECT--
done
