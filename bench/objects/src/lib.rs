//! The meters of yard.h, as objects. A stored callback changes what every call of an extension must check, so these
//! have one of their own.

psi::psi! {
    lib "yard";
    #include "../yard/yard.h"

    class yard::Meter for yard_meter * {
        free yard_meter_free;

        int $total => yard_meter_total($this);

        function __construct() do { $this = yard_meter_new(); }
        function add(int $step): int => yard_meter_add($this, $step);
        function fire(int $count): int => yard_meter_fire($this, $count);

        function listen(callable $listener): void =>
            yard_meter_listen($this, callback(data, index) via data as $listener(index), keep($listener, $this));

        function readings(int $count): Iterator do {
            for (long left = $count; left > 0; left--) yield yard_meter_add($this, 1);
        }
    }

    class yard::Vector for double[];
}

psi::module!();
