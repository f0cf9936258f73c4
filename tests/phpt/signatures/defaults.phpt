--TEST--
A default is a literal or a C constant expression, also when a named argument skips it
--FILE--
<?php
require __DIR__ . '/../checks.inc';

$text = "it's \"\$quoted\" \\ \n";
gives("420|23|1.0|$text|1|(null)|-1", fn () => defaults\all());
gives("420|23|1.0|$text|1|(null)|5", fn () => defaults\all(last: 5));
gives("1|2|0.5|$text|1|(null)|-1", fn () => defaults\all(1, 2, 0.5));
gives('1|2|0.5|a|0|b|3', fn () => defaults\all(1, 2, 0.5, 'a', false, 'b', 3));
gives([420, 23, 1.0, $text, true, null, -1], fn () => array_map(
    fn ($parameter) => $parameter->getDefaultValue(),
    (new ReflectionFunction('defaults\all'))->getParameters(),
));

gives([PHP_INT_MIN, PHP_INT_MIN], fn () => [defaults\extreme_int(), defaults\extreme_int(unused: 1)]);
gives([-INF, -INF], fn () => [defaults\infinity(), defaults\infinity(unused: 1)]);
gives([M_PI, M_PI], fn () => [defaults\precise(), defaults\precise(unused: 1)]);
gives([0, 0, 2], fn () => [defaults\empty_list(), defaults\empty_list(unused: 1), defaults\empty_list([1, 2])]);

// A default of NULL makes the type nullable.
gives([0, 0, 3], fn () => [defaults\null_int(), defaults\null_int(null), defaults\null_int(3)]);
throws(TypeError::class, 'must be of type ?int, array given', fn () => defaults\null_int([]));
?>
done
--EXPECT--
done
