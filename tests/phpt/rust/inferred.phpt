--TEST--
Without a signature, a function is global and follows its Rust types
--FILE--
<?php
require __DIR__ . '/../checks.inc';

gives(['abab', 5], fn () => [fixture_inferred('ab', 2, 0.5, [true, false], $total, 3), $total]);
gives([null, 100], fn () => [fixture_inferred(text: 'ab', times: 2, ratio: 0, items: [], total: $total, extra: null), $total]);
gives(null, fn () => fixture_nothing());
?>
done
--EXPECT--
done
