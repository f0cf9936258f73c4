<?php
// Draws ratios as rows of dots, on a logarithmic scale.

const WIDTH = 760, LEFT = 170, RIGHT = 730, TOP = 76, LINE = 24;
const COLOURS = ['psi' => '#0072b2', 'ext-php-rs' => '#e69f00', "PHP's own" => '#009e73', 'FFI' => '#777777'];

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

/**
 * @param string $unit What a ratio of 1 is called.
 * @param array<string, array<string, float>> $ratios By row and side. The last row is a summary, with every side.
 */
function draw(string $file, string $title, string $unit, array $ratios): void
{
    $lowest = min(-1, (int) floor(log(min(array_map(min(...), $ratios)), 2)));
    $highest = max(1, (int) ceil(log(max(array_map(max(...), $ratios)), 2)));
    $x = fn (float $ratio): float => LEFT + (RIGHT - LEFT) * (log($ratio, 2) - $lowest) / ($highest - $lowest);
    $bottom = TOP + LINE * (count($ratios) - 0.5);

    $parts = ['<title>' . htmlspecialchars($title) . '</title>', '<rect width="100%" height="100%" fill="#ffffff"/>'];
    $parts[] = label(16, 20, $title, weight: 'bold');
    foreach (array_keys(end($ratios)) as $index => $side) {
        array_push($parts, dot(LEFT + 110 * $index, 44, $side), label(LEFT + 110 * $index + 10, 44, $side));
    }
    foreach (range($lowest, $highest) as $power) {
        $parts[] = line($x(2 ** $power), TOP - LINE / 2, $x(2 ** $power), $bottom, $power ? '#dddddd' : '#222222');
        $parts[] = label($x(2 ** $power), $bottom + 14, $power ? 2 ** $power . '×' : $unit, 'middle');
    }
    foreach (array_keys($ratios) as $index => $name) {
        $y = TOP + LINE * $index;
        $parts[] = label(LEFT - 16, $y, $name, 'end', $name === array_key_last($ratios) ? 'bold' : 'normal');
        $parts[] = line(LEFT, $y, RIGHT, $y, '#eeeeee');
        // psi's goes last, so that nothing hides it.
        foreach (array_reverse($ratios[$name]) as $side => $ratio) {
            $parts[] = dot($x($ratio), $y, $side);
        }
    }

    $svg = '<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" font-family="sans-serif" font-size="13">';
    file_put_contents($file, sprintf($svg, WIDTH, $bottom + 34) . "\n" . implode("\n", $parts) . "\n</svg>\n");
    echo "Wrote $file\n";
}
