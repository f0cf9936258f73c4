<?php
require_once __DIR__ . '/Workload.php';

$meter = '$m = new NS\Meter();';

return [
    new Workload('method', setup: $meter, call: '$r = $m->add(1);', check: '$r - $i', expected: 0),
    new Workload('property read', setup: "$meter \$m->add(7);", call: '$r = $m->total;', expected: 7),
    new Workload('new', call: '$m = new NS\Meter();', check: '$m->add(7)', expected: 7),
    new Workload(
        'generator, 1000 steps',
        setup: $meter,
        call: 'foreach ($m->readings(1000) as $r);',
        check: '$r / $i',
        expected: 1000,
    ),
    new Workload('vector element', setup: '$v = new NS\Vector(8); $k = 3;', call: '$r = $v[$k];', expected: 0.0),
    new Workload(
        'stored callback, 1000',
        setup: "$meter \$m->listen(static fn (int \$x): int => \$x);",
        call: '$r = $m->fire(1000);',
        expected: 499500,
    ),
];
