<?php
// Whose instructions a call through psi runs. All but psi's own are the floor for a binding that makes the same call.
require __DIR__ . '/callgrind.php';
require __DIR__ . '/Workload.php';

/**
 * @param array<string, float> $counts
 * @return array{float, float, float} Those of PHP, of C's libraries and of the extension.
 */
function by_owner(array $counts): array
{
    $owners = [0.0, 0.0, 0.0];
    foreach ($counts as $object => $count) {
        $is_extension = preg_match('/^(libyard_|handwritten|objects)/', $object);
        $owners[$is_extension ? 2 : (int) preg_match('/^(lib|ld-)/', $object)] += $count;
    }
    return array_map(round(...), $owners);
}

$nothing = new Workload('empty loop', call: '', check: '$i - $n', expected: 0);
[$loop] = by_owner(instructions_per_pass($nothing->loops(['psi'])['psi']));

echo flavour(), "; instructions per call\n";
row('', 'loop', 'PHP', 'libraries', 'psi', 'all', "C's own", 'all of C');
foreach ([...require __DIR__ . '/workloads.php', ...require __DIR__ . '/object_workloads.php'] as $workload) {
    if (str_contains($workload->name, $argv[1])) {
        ['psi' => $psi, 'C' => $c] = array_map(by_owner(...), array_map(instructions_per_pass(...), $workload->loops(['C', 'psi'])));
        row($workload->name, $loop, $psi[0] - $loop, $psi[1], $psi[2], array_sum($psi), $c[2], array_sum($c));
    }
}
