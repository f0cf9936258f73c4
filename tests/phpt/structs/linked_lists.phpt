--TEST--
A rule repeats down a linked list, without recursion
--FILE--
<?php
require __DIR__ . '/../checks.inc';

gives(null, fn () => structs\chain(0));
gives(['value' => 0, 'next' => ['value' => 1, 'next' => ['value' => 2, 'next' => null]]], fn () => structs\chain(3));
gives(['value' => 0], fn () => structs\chain_head(3));

// It is taken apart from its head, since PHP itself would free it by recursion.
for ($node = structs\chain(100_000), $length = 0; $node && $node['value'] === $length; $node = $node['next']) {
    $length++;
}
gives(100_000, fn () => $length);
?>
done
--EXPECT--
done
