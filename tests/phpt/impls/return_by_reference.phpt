--TEST--
A function with & returns by reference
--FILE--
<?php
require __DIR__ . '/../checks.inc';

gives(true, fn () => (new ReflectionFunction('impls\by_reference'))->returnsReference());
gives(4, fn () => impls\by_reference(4));
gives([5, 4], function () {
    $reference = &impls\by_reference(4);
    return [++$reference, impls\by_reference(4)];
});
?>
done
--EXPECT--
done
