--TEST--
Each free runs once, whatever is thrown, and never on NULL
--FILE--
<?php
require __DIR__ . '/../checks.inc';

// Every check also compares the numbers of C's live allocations, and ledger_free aborts on NULL.
gives(['text', 'text'], fn () => [impls\copy_twice('text', $second), $second]);
gives('text', fn () => impls\copy_twice('text'));
gives([null, null], fn () => [impls\copy_twice(null, $second), $second]);

throws(ArithmeticError::class, 'does not fit', fn () => impls\copy_and_overflow('text'));
throws(errors\Plain::class, 'text', fn () => impls\throw_copy('text'));
$typed = new class { public array $list = []; };
throws(TypeError::class, 'reference held by property', fn () => impls\copy_twice('text', $typed->list));

gives(true, function () {
    $before = impls\heap_in_use();
    impls\allocate_twice(10_000_000);
    return impls\heap_in_use() - $before < 5_000_000;
});
?>
done
--EXPECT--
done
