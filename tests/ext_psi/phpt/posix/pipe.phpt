--TEST--
pipe fills an array parameter
--FILE--
<?php
require __DIR__ . '/../checks.inc';
foreach (['two_ends', 'two_ends_from_null'] as $pipe) {
    $result = $pipe($ends);
    [$reader, $writer] = [fopen("php://fd/$ends[0]", 'r'), fopen("php://fd/$ends[1]", 'w')];
    gives([0, 5, "ping\n"], fn () => [$result, fwrite($writer, "ping\n"), fgets($reader)]);
}
echo "done";
--EXPECT--
done
