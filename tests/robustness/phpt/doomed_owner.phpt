--TEST--
A loan does not lead to the slots of an owner that the collector is freeing
--FILE--
<?php
final class Looks
{
    public object $self;

    public function __destruct()
    {
        edge\lend(function (edge\Node $loan) { $GLOBALS['seen'] = $loan->data(); });
    }
}

// A second round of destructors comes when the first round's garbage is condemned.
final class MakesGarbage
{
    public object $self;

    public function __destruct()
    {
        $next = new Looks;
        $next->self = $next;
    }
}

$node = new edge\Node(1);
$node->watch('time');
$node->setData([$node, str_repeat('garbage', $argc)]);
$maker = new MakesGarbage;
$maker->self = $maker;
unset($node, $maker);
gc_collect_cycles();
var_dump($seen);
gc_collect_cycles();
?>
--EXPECT--
free 1
NULL
