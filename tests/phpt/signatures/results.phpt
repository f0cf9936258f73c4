--TEST--
The declared return type is never violated
--FILE--
<?php
require __DIR__ . '/../checks.inc';

gives(null, fn () => types\nothing());
gives(12, fn () => types\mixed_int('12'));
gives(['text', null], fn () => [types\nullable('text'), types\nullable(null)]);
gives(['text', false], fn () => [types\or_false('text'), types\or_false(null)]);
gives(['text', null], fn () => [text\mixed('text'), text\mixed(null)]);
throws(UnexpectedValueException::class, 'text\required(): same_text($text) is NULL', fn () => text\required(null));

gives([null, false], fn () => [structs\find_or_null(false), structs\find_or_false(false)]);
throws(UnexpectedValueException::class, 'NULL', fn () => structs\find(false));
gives([null, false], fn () => [library\Shelf::tryMake(''), library\shelf_or_false('')]);
throws(UnexpectedValueException::class, 'NULL', fn () => library\Shelf::make(''));
?>
done
--EXPECT--
done
