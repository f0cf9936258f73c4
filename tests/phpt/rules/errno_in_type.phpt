--TEST--
A part of a type can read errno in an ordered body
--FILE--
<?php
namespace inlined;

require __DIR__ . '/../checks.inc';

gives(7, fn () => failure(7));
?>
done
--EXPECT--
done
