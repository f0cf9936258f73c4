--TEST--
Namespaces, comments, directives, literals and letter case in a .psi file
--FILE--
<?php
require __DIR__ . '/../checks.inc';

gives([3, 1234, 420], fn () => [files\backslash(), files\colons(), fixture_rooted()]);
gives([3, 10], fn () => [files\deeply\nested(), fixture_plain()]);
gives("\xff\0A", fn () => files\BYTES);
gives('LogicException', fn () => get_parent_class(files\Failure::class));

gives([1, -5, 5], fn () => [files\SHOUTED, files\any_case(5), files\any_case(5, false, null)]);
throws(ValueError::class, '$value != 0', fn () => files\any_case(0));
throws(files\Shouted::class, 'failed', fn () => files\any_case(1, fail: true));
?>
done
--EXPECT--
done
