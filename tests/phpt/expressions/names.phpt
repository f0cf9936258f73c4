--TEST--
A name is the list element, a field from the inside out, a let, the result, or else C's
--FILE--
<?php
require __DIR__ . '/../checks.inc';

gives([-1, -2], fn () => names\element_before_let([1.5, 2.5]));
gives(['inner' => ['level' => 320]], fn () => names\inner_field_first());
gives(['extra' => 20, 'level' => 7], fn () => names\field_before_let());
gives(41, fn () => names\let_before_c());

// At the head of a return, a call is C's.
gives(2, fn () => names\head_is_c('ab'));
throws(ValueError::class, 'null bytes', fn () => names\head_is_c("ab\0cd"));
gives("\0\0\0", fn () => names\head_is_c_calloc(3));

// Elsewhere strlen and count are ours on a $variable only.
gives([5, 2], fn () => [names\our_strlen("ab\0cd"), names\c_strlen()]);
gives(103, fn () => names\c_count([1, 2]));
?>
done
--EXPECT--
done
