<?php

namespace cairo;

use ReflectionParameter;
use Sweep;

require __DIR__ . '/sweep.inc';

function image(): ImageSurface
{
    return ImageSurface::create(Format::Argb32, 8, 8);
}

function finished(): ImageSurface
{
    $surface = image();
    $surface->finish();
    return $surface;
}

function context(?Surface $surface = null): Context
{
    $context = Context::create($surface ?? image());
    $context->rectangle(1, 1, 5, 5);
    $context->moveTo(2, 2);
    return $context;
}

function failed(): Context
{
    $context = context();
    try {
        $context->restore();
    } catch (Error) {
    }
    return $context;
}

function mesh(bool $is_finished): Pattern
{
    $mesh = Pattern::createMesh();
    $mesh->beginPatch();
    $mesh->moveTo(0, 0);
    $mesh->lineTo(4, 4);
    $is_finished && $mesh->endPatch();
    return $mesh;
}

mkdir($template = "$argv[1]/cairo");
$rectangle = ['x' => 1, 'y' => 1, 'width' => 4, 'height' => 4];
$handles = [
    Context::class => [context(...), failed(...), fn () => context(RecordingSurface::create(Content::Color, $rectangle))],
    Device::class => [fn () => image()->createObserver(0)->getDevice()],
    ToyFontFace::class => [fn () => ToyFontFace::create('sans', FontSlant::Normal, FontWeight::Bold)],
    FontFace::class => [fn () => context()->getScaledFont()->getFontFace()],
    FontOptions::class => [FontOptions::create(...)],
    ImageSurface::class => [image(...), finished(...), fn () => ImageSurface::create(Format::A1, 0, 0)],
    RecordingSurface::class => [fn () => RecordingSurface::create(Content::Color, $rectangle)],
    Surface::class => [fn () => image()->createObserver(0), fn () => image()->createForRectangle(1, 1, 2, 2)],
    Matrix::class => [Matrix::initIdentity(...), fn () => Matrix::initScale(0, 0), fn () => Matrix::init(NAN, 0, 0, INF, 1e300, 0)],
    Path::class => [fn () => context()->copyPath()],
    Pattern::class => [
        fn () => Pattern::createLinear(0, 0, 8, 8),
        fn () => Pattern::createRgb(1, 0, 0),
        fn () => Pattern::createForSurface(image()),
        fn () => mesh(true),
        fn () => mesh(false),
    ],
    Region::class => [fn () => Region::createRectangle($rectangle), Region::create(...)],
    ScaledFont::class => [fn () => context()->getScaledFont()],
];
$usual = fn (ReflectionParameter $parameter) => match (true) {
    $parameter->name === 'glyphs' => [['index' => 36, 'x' => 1, 'y' => 1]],
    $parameter->name === 'clusters' => [['num_bytes' => 1, 'num_glyphs' => 1]],
    $parameter->name === 'dashes' => [1, 2],
    $parameter->name === 'rects' => [$rectangle],
    "{$parameter->getType()}" === 'float' => 1.0,
    "{$parameter->getType()}" === Format::class => Format::Argb32,
    default => null,
};
$unusual = fn (ReflectionParameter $parameter) => match ($parameter->name) {
    'glyphs' => [[['index' => PHP_INT_MAX, 'x' => 1e300, 'y' => NAN]]],
    'clusters' => [[['num_bytes' => 99, 'num_glyphs' => -1]]],
    'rectangle', 'extents' => [$rectangle, ['width' => -1], ['x' => 2147483647, 'width' => 2147483647, 'height' => 1]],
    default => [],
};
(new Sweep($handles, $usual, $unusual))->run('cairo', $template);
