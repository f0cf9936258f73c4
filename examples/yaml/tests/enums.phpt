--TEST--
An event's type can be an enum
--FILE--
<?php
use yaml\Event;

foreach (yaml\events("a: &x [1]\nb: *x", enums: true) as $event) {
    echo match ($event['type']) {
        Event::Scalar => $event['value'],
        Event::Alias => "*{$event['anchor']}",
        default => $event['type']->name,
    }, "\n";
}
--EXPECT--
DocumentStart
MappingStart
a
SequenceStart
1
SequenceEnd
b
*x
MappingEnd
DocumentEnd
