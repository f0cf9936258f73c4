--TEST--
It draws, and writes a PNG to a stream
--FILE--
<?php
use cairo\{Antialias, Context, Format, ImageSurface, Matrix, Pattern};

function show(ImageSurface $image): void
{
    foreach (str_split($image->getData(), $image->getStride()) as $row) {
        echo implode(array_map(fn (int $pixel): string => [0xffff0000 => 'r', 0xff0000ff => 'b'][$pixel] ?? '.', unpack('L*', $row))), "\n";
    }
}

$image = ImageSurface::create(Format::Argb32, 6, 3);
$pen = Context::create($image);
$pen->setAntialias(Antialias::None);
$pen->setSourceRgb(1, 0, 0);
$pen->rectangle(0, 0, 2, 2);
echo json_encode([$pen->pathExtents(), $pen->inFill(1, 1)]), "\n";
$pen->fill();
$pen->transform(Matrix::initTranslate(3, 1));
$pen->setSource(Pattern::createRgb(0, 0, 1));
$pen->rectangle(0, 0, 3, 2);
$pen->fill();
echo json_encode([$pen->userToDevice(1, 1), $pen->getMatrix()->x0]), "\n";
show($image);

$path = tempnam(sys_get_temp_dir(), 'psi');
$image->writeToPngStream($file = fopen($path, 'w'));
fclose($file);
echo implode(' ', array_slice(getimagesize($path), 0, 2)), ' ', getimagesize($path)['mime'], "\n";
echo json_encode(ImageSurface::createFromPng($path)->getData() === $image->getData()), "\n";
unlink($path);
--EXPECT--
[{"x1":0,"y1":0,"x2":2,"y2":2},true]
[{"x":4,"y":2},3]
rr....
rr.bbb
...bbb
6 3 image/png
true
