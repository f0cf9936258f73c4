--TEST--
An exception class extends RuntimeException, or what it names, in any block
--FILE--
<?php
require __DIR__ . '/../checks.inc';

gives('RuntimeException', fn () => get_parent_class(errors\Plain::class));
gives('LogicException', fn () => get_parent_class(errors\Logic::class));
gives('errors\Plain', fn () => get_parent_class(errors\Child::class));
gives('errors\Child', fn () => get_parent_class(errors\Grandchild::class));

class FromScript extends errors\Grandchild {}
throws(FromScript::class, 'thrown by PHP', fn () => throw new FromScript('thrown by PHP'));
?>
done
--EXPECT--
done
