--TEST--
Globals have accessors, and static memory outlives the call
--FILE--
<?php
require __DIR__ . '/../checks.inc';
gives([null, 2], fn () => [lenient\set_level(258), lenient\level()]);
throws(ValueError::class, 'level != 13', fn () => lenient\set_level(13));

lenient\set_motto(fresh('first words'));
lenient\remember(fresh('other words'));
lenient\lasting_point($point);
// These would take the place of anything that was freed.
$filler = array_map(fn (int $length) => str_repeat('#', $length % 200), range(0, 2000));
gives(['first words', 'other words', 9], fn () => [lenient\motto(), lenient\remembered(), lenient\across_object($point)]);
echo "done";
--EXPECT--
done
