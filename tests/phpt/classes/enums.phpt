--TEST--
Enums, and their cases in both directions
--FILE--
<?php
require __DIR__ . '/../checks.inc';

use kind\{Corner, Fill, Stroke, Style, Whence};

$cases = fn (string $enum) => array_column($enum::cases(), 'value', 'name');
gives(['Solid' => 0, 'LongDash' => 1, '_3d' => 7], fn () => $cases(Stroke::class));
gives(['Round' => -1, 'CutOff' => 1], fn () => $cases(Corner::class));
gives(['Zigzag' => 2, 'EvenOdd' => 1, 'Class_' => 3], fn () => $cases(Fill::class));
gives([true, true, true, false], fn () => [
    Stroke::Plain === Stroke::Solid,
    Fill::Alternate === Fill::from(1),
    constant('kind\Whence::Beginning') === Whence::Start,
    (new ReflectionClassConstant(Stroke::class, 'Plain'))->isEnumCase(),
]);
gives([Stroke::_3d, null, '7', true], fn () => [unserialize(serialize(Stroke::_3d)), Stroke::tryFrom(2), json_encode(Stroke::_3d), Stroke::Solid instanceof BackedEnum]);

gives([Stroke::_3d, Stroke::LongDash, 5], fn () => [kind\stroke(7), kind\any_stroke(1), kind\stroke_as_int(5)]);
throws(UnexpectedValueException::class, 'kind\stroke(): 5 is not a case of kind\Stroke', fn () => kind\stroke(5));
gives([7, 1, 3], fn () => [kind\number(Stroke::_3d), kind\number(), kind\number(more: 2)]);
throws(TypeError::class, 'must be of type kind\Stroke, int given', fn () => kind\number(1));
throws(TypeError::class, 'must be of type kind\Stroke, kind\Fill given', fn () => kind\number(Fill::EvenOdd));
gives(Stroke::LongDash, fn () => (new ReflectionParameter('kind\number', 0))->getDefaultValue());

gives([Whence::End, false, true, 2], fn () => kind\whence());
gives([Whence::Start, true, false, 0], fn () => kind\whence(Whence::Start));
gives([null, false, true, -1], fn () => kind\whence(null));
gives([true, false, Whence::End, 4], fn () => [kind\is_set(Whence::Start), kind\is_set(null), kind\end(), kind\twice_end()]);
gives(['solid', 'dash', UnhandledMatchError::class], fn () => [kind\name(Stroke::Solid), kind\name(Stroke::LongDash), attempt(fn () => kind\name(Stroke::_3d))]);
gives(Stroke::_3d, function () { $line = Stroke::Solid; kind\next($line); kind\next($line); kind\next(); return $line; });
gives([1 => Stroke::_3d, 7 => Fill::Zigzag], fn () => kind\keyed(Stroke::_3d));
gives(3, fn () => kind\all(Fill::Zigzag, Fill::EvenOdd));

// Values of the C type convert by themselves, in callbacks and in structs.
gives([Stroke::_3d, Stroke::LongDash, TypeError::class], fn () => [kind\chosen(fn (Stroke $line) => $line), kind\chosen(fn () => 1), attempt(fn () => kind\chosen(fn () => Fill::EvenOdd))]);
$style = ['line' => Stroke::_3d, 'corners' => [Corner::Round, Corner::CutOff]];
gives($style, fn () => kind\style($style));

gives([Stroke::Solid, null, Stroke::_3d, Fill::Zigzag], fn () => [($style = new Style)->line, $style->fill, $style->line = Stroke::_3d, ($style->fill = Fill::Zigzag) ? $style->fill : 0]);
throws(TypeError::class, 'Cannot assign int to property kind\Style::$line', fn () => [$style = new Style, $style->line = 1]);

gives([7, 0, Stroke::LongDash, [Whence::End, 3]], fn () => [far\number(), far\number(Stroke::Solid), far\stroke(1), far\end()]);
?>
done
--EXPECT--
done
