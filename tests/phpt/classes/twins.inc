<?php
// The fixture's classes as PHP 8.4 would have them written.

namespace twin\draw;

class Shape
{
    public readonly int $id;

    public function __construct(int $id)
    {
        $this->id = $id;
    }
}

final class Box extends Shape
{
    public int $width = 0 { set => $value >= 0 && $value < 256 ? $value : throw new \ValueError; }
    public bool $is_filled = false { get => $this->is_filled; set => $value; }
    public int $shade = 0 { set => $value >= 0 && $value < 8 ? $value : throw new \ValueError; }
    public string $label = '' { get => $this->label; set => $value; }
    public readonly ?string $author;
    public float $opacity = 0.0 { set => min($value, 1.0); }
    public ?string $note = null { set => $value === '' ? throw new \ValueError : $value; }
    public int|string|null $tag = null { get => $this->tag; set => $value; }
    public array $corners = [0, 0] { get => $this->corners ? [$this->width, $this->width] : []; set => throw new \Error; }
    public int $secret { set {} }

    public function __construct(int $id = 1)
    {
        parent::__construct($id);
        $this->author = null;
    }

    public function __set(string $name, mixed $value): void
    {
        throw new \Error;
    }
}
