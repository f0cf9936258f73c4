--TEST--
The five interfaces behave as those of a class in PHP
--FILE--
<?php
require __DIR__ . '/differential.inc';

final class Marks implements Countable, IteratorAggregate, ArrayAccess, JsonSerializable
{
    private array $marks = [0, 0, 0, 0];

    function __construct(private ?Closure $onUse = null) {}
    function count(): int { return [$this->onUse?->__invoke(), 4][1]; }
    function getIterator(): Iterator { foreach ($this->marks as $at => $mark) yield "mark $at" => $mark; }
    function offsetExists(mixed $offset): bool { return [$this->onUse?->__invoke(), is_int($offset) && isset($this->marks[$offset])][1]; }
    function offsetGet(mixed $offset): int { return [$this->onUse?->__invoke(), $this->marks[$offset ?? 9] ?? throw new OutOfRangeException][1]; }
    function offsetSet(mixed $offset, mixed $value): void { $this->marks[$offset ?? 3] = (int) $value; }
    function offsetUnset(mixed $offset): void { $this->marks[$offset] = 0; }
    function jsonSerialize(): array { return $this->marks; }
    function __toString(): string { return '4 marks'; }
}
class_alias(Marks::class, 'twin\draw\Marks');

compare_with_twin(draw\Marks::class, [
    'write' => fn ($class) => [$marks = new $class, $marks[1] = 5, $marks[] = '6', $marks[1] += 2, $marks[9] ?? 'none', $marks[0] ??= 3],
    'isset' => fn ($class) => [isset(($marks = new $class)[1]), isset($marks[4]), empty($marks[1]), $marks[1] = 1, empty($marks[1]), empty($marks[7])],
    'calls' => fn ($class) => [$marks = new $class(fn () => print 'use '), isset($marks[0]), empty($marks[0]), $marks[0] ?? 0, $marks[5] ?? 0, count($marks)][5],
    'unset' => function ($class) { $marks = new $class; $marks[2] = 1; unset($marks[2]); return $marks; },
    'outside' => fn ($class) => (new $class)[4],
    'increment' => function ($class) { $marks = new $class; $marks[0]++; return $marks; },
    'reference' => function ($class) { $marks = new $class; $mark = &$marks[0]; $mark = 1; return $marks; },
    'offset by reference' => function ($class) { [$marks, $at] = [new $class, 1]; $same = &$at; $marks[$at] = $same; return $marks[$same]; },
    'destructuring' => function ($class) { [$first, , $third] = new $class; return [$first, $third]; },
    'throwing' => fn ($class) => [count(new $class(fn () => throw new LogicException)), print 'went on'],
    'throwing isset' => fn ($class) => [(new $class(fn () => throw new LogicException))[0] ?? 0, print 'went on'],
    'dropped meanwhile' => function ($class) {
        $marks = new $class(function () use (&$marks) { $marks = null; });
        return [$marks[1] ?? 'none', $marks];
    },
    'foreach' => fn ($class) => [iterator_to_array($marks = new $class), [...$marks], iterator_count(new IteratorIterator($marks))],
    'nested' => function ($class) { $marks = new $class; foreach ($marks as $_) foreach ($marks as $mark) echo $mark; },
    'yield from' => fn ($class) => iterator_to_array((fn () => yield from new $class)()),
    'by reference' => function ($class) { $marks = new $class; foreach ($marks as &$mark); },
    'text' => fn ($class) => [(string) new $class, new $class == '4 marks'],
    'interfaces' => function ($class) { $all = class_implements($class); sort($all); return $all; },
]);
?>
done
--EXPECT--
write: [[0,7,0,6],5,"6",7,"none",0]
isset: [true,false,true,1,false,true]
calls: use use use use use use use 4
unset: [0,0,0,0]
outside: OutOfRangeException
increment: warning 8 [0,0,0,0]
reference: warning 8 [0,0,0,0]
offset by reference: 1
destructuring: [0,0]
throwing: LogicException
throwing isset: LogicException
dropped meanwhile: [0,null]
foreach: [{"mark 0":0,"mark 1":0,"mark 2":0,"mark 3":0},{"mark 0":0,"mark 1":0,"mark 2":0,"mark 3":0},4]
nested: 0000000000000000null
yield from: {"mark 0":0,"mark 1":0,"mark 2":0,"mark 3":0}
by reference: Exception
text: ["4 marks",true]
interfaces: ["ArrayAccess","Countable","IteratorAggregate","JsonSerializable","Stringable","Traversable"]
done
