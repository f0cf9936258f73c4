--TEST--
Failures are exceptions, and what a getter gives has a reference of its own
--FILE--
<?php
use cairo\{Context, Format, ImageSurface};

function failure(Closure $call): void
{
    try {
        $call();
    } catch (Throwable $error) {
        echo $error::class, ': ', $error->getMessage(), "\n";
    }
}

$image = ImageSurface::create(Format::Argb32, 2, 2);
failure(fn () => ImageSurface::create(Format::Argb32, -1, 1));
failure(fn () => Context::create($image)->restore());
failure(fn () => Context::create($image)->arc(0, 0, 1, 0, NAN));
failure(fn () => @$image->writeToPngStream(fopen(__FILE__, 'r')));

$pen = Context::create($image);
$pen->setSourceRgb(0, 1, 0);
$green = $pen->getSource();
echo $green->getReferenceCount(), "\n";
$pen->setSourceRgb(1, 1, 1);
echo $green->getReferenceCount(), ' ', implode(',', $green->getRgba()), "\n";
unset($pen, $green);
echo $image->getReferenceCount(), "\n";
--EXPECTF--
cairo\Error: invalid value (typically too big) for the size of the input (surface, pattern, etc.)
cairo\Error: cairo_restore() without matching cairo_save()
ValueError: cairo\Context::arc(): The arguments must satisfy fabs(angle1) + fabs(angle2) < 1e4
RuntimeException: cairo\Surface::writeToPngStream(): Argument #1 ($stream) could not be written
2
1 0,1,0,1
1
