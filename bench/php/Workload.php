<?php
require_once __DIR__ . '/report.php';

/** One call to the yard library, as each binding spells it. In the code, NS is an extension's namespace. */
final class Workload
{
    private const NAMESPACES = ['C' => '\hand', 'psi' => '\yard', 'ext-php-rs' => '\rs', 'ordered' => '\ordered'];

    /** @param string $check An expression that equals `$expected` after `$i` passes. */
    public function __construct(
        public readonly string $name,
        private readonly string $call,
        private readonly mixed $expected,
        private readonly string $ffi_call = '',
        private readonly string $check = '$r',
        private readonly string $setup = '',
        private readonly string $ffi_setup = '',
    ) {
    }

    /**
     * Each binding's loop. It takes a number of passes, checks the result, and returns the nanoseconds for each pass.
     *
     * @param list<string> $sides
     * @return array<string, Closure(int): float>
     */
    public function loops(array $sides): array
    {
        $spelt_in = fn (string $namespace): array => str_replace('NS', $namespace, [$this->setup, $this->call]);
        $code = array_map($spelt_in, self::NAMESPACES);
        if (extension_loaded('ffi')) {
            $code['FFI'] = ["{$code['C'][0]} $this->ffi_setup", $this->ffi_call];
        }
        $loops = [];
        foreach (array_intersect_key($code, array_flip($sides)) as $side => [$setup, $call]) {
            $loops[$side] = $this->loop($side, $setup, $call);
        }
        return $loops;
    }

    /** @return Closure(int): float */
    private function loop(string $side, string $setup, string $call): Closure
    {
        // A file, since opcache leaves eval'd code alone.
        $file = scratch('loop-' . md5($this->name . $side) . '.php');
        file_put_contents($file, "<?php return static function (int \$n, ?FFI \$c): array {
            $setup
            \$start = hrtime(true);
            for (\$i = 0; \$i < \$n; \$i++) { $call }
            return [hrtime(true) - \$start, $this->check];
        };");
        [$loop, $ffi] = [require $file, $side === 'FFI' ? self::ffi() : null];

        return function (int $passes) use ($loop, $ffi, $side): float {
            [$nanoseconds, $result] = $loop($passes, $ffi);
            if ($result !== $this->expected) {
                fail("$this->name: $side gave " . var_export($result, true));
            }
            return $nanoseconds / $passes;
        };
    }

    private static function ffi(): FFI
    {
        static $ffi;
        $declarations = preg_replace('/^#.*$/m', '', file_get_contents(__DIR__ . '/../yard/yard.h'));
        return $ffi ??= FFI::cdef($declarations, scratch('libyard.so'));
    }
}
