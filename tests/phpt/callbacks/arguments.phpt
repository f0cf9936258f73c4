--TEST--
A callable gets C's arguments, converted by their types or by the rule given
--FILE--
<?php
require __DIR__ . '/../checks.inc';

function received(Closure $call): array
{
    $call(function (...$arguments) use (&$received) { $received[] = $arguments; });
    return $received;
}

gives([[-128, 4294967295, 1.5, true, 'text', null]], fn () => received(fn ($take) => calls\with_scalars($take)));
gives([[['x' => -1, 'y' => 1]]], fn () => received(fn ($take) => calls\with_point($take)));
gives([[['a', 'b']], [['c', null, 'e']]], fn () => received(fn ($take) => calls\rows($take)));
throws(ArithmeticError::class, 'does not fit in an int', fn () => calls\with_huge(fn () => print 'called'));

foreach ([null, 1.5, fresh('text'), ['a' => [1]]] as $context) {
    gives([[$context, 2], [$context, 3]], fn () => received(fn ($take) => calls\with_context($take, $context)));
}
$object = new stdClass;
gives(true, fn () => received(fn ($take) => calls\with_context($take, $object))[1][0] === $object);

gives([9, 4, 0, -2], fn () => calls\sorted([0, 9, -2, 4], fn ($a, $b) => $b <=> $a));
?>
done
--EXPECT--
done
