<?php
// Draws the last run of calls.php: each binding's time over handwritten C's, on a logarithmic scale.
require __DIR__ . '/report.php';

const WIDTH = 760, LEFT = 170, RIGHT = 730, TOP = 76, LINE = 24;
const COLOURS = ['psi' => '#0072b2', 'ext-php-rs' => '#e69f00', 'FFI' => '#777777'];

function label(float $x, float $y, string $text, string $anchor = 'start', string $weight = 'normal'): string
{
    $format = '<text x="%.1f" y="%.1f" text-anchor="%s" font-weight="%s">%s</text>';
    return sprintf($format, $x, $y + 4, $anchor, $weight, htmlspecialchars($text));
}

function line(float $x1, float $y1, float $x2, float $y2, string $colour): string
{
    return sprintf('<path d="M%.1f %.1fL%.1f %.1f" stroke="%s"/>', $x1, $y1, $x2, $y2, $colour);
}

function dot(float $x, float $y, string $side): string
{
    return sprintf('<circle cx="%.1f" cy="%.1f" r="5" fill="%s"/>', $x, $y, COLOURS[$side]);
}

is_file($run = scratch('calls.json')) or fail('there is no run to draw: first run `./dev bench calls`');
['flavour' => $flavour, 'costs' => $costs] = json_decode(file_get_contents($run), true);

$over_c = fn (array $cost): array
    => array_map(fn (float $ns): float => $ns / $cost['C'], array_intersect_key($cost, COLOURS));
$ratios = array_map($over_c, $costs);
$sides = array_keys(reset($ratios));
$mean = fn (string $side): float => geometric_mean(array_column($ratios, $side));
$ratios['geometric mean'] = array_combine($sides, array_map($mean, $sides));

$lowest = min(-1, (int) floor(log(min(array_map(min(...), $ratios)), 2)));
$highest = max(1, (int) ceil(log(max(array_map(max(...), $ratios)), 2)));
$x = fn (float $ratio): float => LEFT + (RIGHT - LEFT) * (log($ratio, 2) - $lowest) / ($highest - $lowest);
$bottom = TOP + LINE * (count($ratios) - 0.5);

$title = "Time per call over handwritten C's; less is better ($flavour)";
$parts = ['<title>' . htmlspecialchars($title) . '</title>', '<rect width="100%" height="100%" fill="#ffffff"/>'];
$parts[] = label(16, 20, $title, weight: 'bold');
foreach ($sides as $index => $side) {
    array_push($parts, dot(LEFT + 110 * $index, 44, $side), label(LEFT + 110 * $index + 10, 44, $side));
}
foreach (range($lowest, $highest) as $power) {
    $parts[] = line($x(2 ** $power), TOP - LINE / 2, $x(2 ** $power), $bottom, $power ? '#dddddd' : '#222222');
    $parts[] = label($x(2 ** $power), $bottom + 14, $power ? 2 ** $power . '×' : 'C', 'middle');
}
foreach (array_keys($ratios) as $index => $name) {
    $y = TOP + LINE * $index;
    $parts[] = label(LEFT - 16, $y, $name, 'end', isset($costs[$name]) ? 'normal' : 'bold');
    $parts[] = line(LEFT, $y, RIGHT, $y, '#eeeeee');
    // psi's goes last, so that nothing hides it.
    foreach (array_reverse($ratios[$name]) as $side => $ratio) {
        $parts[] = dot($x($ratio), $y, $side);
    }
}

$svg = '<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" font-family="sans-serif" font-size="13">';
file_put_contents($argv[1], sprintf($svg, WIDTH, $bottom + 34) . "\n" . implode("\n", $parts) . "\n</svg>\n");
echo "Wrote $argv[1]\n";
