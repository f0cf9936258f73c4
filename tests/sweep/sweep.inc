<?php
// Calls every function and method of an extension with valid arguments, and then with each in turn at its boundaries.
// Each function gets a process and a folder of its own. No string here can name a host, or a path outside that folder.

const SECONDS = 40;

const BOUNDARIES = [
    'int' => [0, 1, -1, 2, 7, 41, 255, 65536, 2147483647, -2147483648, 4294967295, PHP_INT_MAX, PHP_INT_MIN],
    'float' => [0.0, -1.0, 1e-300, 1e5, 1e300, INF, NAN],
    'bool' => [false, true],
    'array' => [[], [[]], [null], [1], ['a', 'b'], ['a' => 1]],
];

final class Sweep
{
    /**
     * @param array<string, list<Closure(): object>> $handles Some of each class, the most usual first.
     * @param Closure(ReflectionParameter): mixed $usual A valid value where the type's plainest would not do, or null.
     * @param Closure(ReflectionParameter): list<mixed> $unusual More boundaries.
     */
    public function __construct(private array $handles, private Closure $usual, private Closure $unusual)
    {
    }

    /** `$template` is the folder of which each function gets a copy. */
    public function run(string $extension, string $template): void
    {
        $extension = new ReflectionExtension($extension);
        $functions = array_values($extension->getFunctions());
        foreach ($extension->getClasses() as $class) {
            if (!$class->isEnum() && !$class->isSubclassOf(Throwable::class) && !str_starts_with($class->name, 'psi\\')) {
                array_push($functions, ...array_filter($class->getMethods(), fn ($own) => $own->class === $class->name));
            }
        }
        $crashes = array_filter(array_map(fn ($function) => $this->inChild($function, $template), $functions));
        echo implode($crashes), count($functions), ' functions, ', count($crashes), " crashes\n";
    }

    private function inChild(ReflectionFunctionAbstract $function, string $template): ?string
    {
        $folder = "$template.copy";
        exec(sprintf('cp -r %s %s', escapeshellarg($template), escapeshellarg($folder)));
        $child = pcntl_fork();
        if ($child === 0) {
            chdir($folder);
            pcntl_alarm(SECONDS);
            $this->callInEveryWay($function, fopen("$template.call", 'w'));
            exit(0);
        }
        pcntl_waitpid($child, $status);
        exec('rm -rf ' . escapeshellarg($folder));
        $name = ($function instanceof ReflectionMethod ? "$function->class::" : '') . $function->name;
        $ending = pcntl_wifsignaled($status) ? 'signal ' . pcntl_wtermsig($status) : 'status ' . pcntl_wexitstatus($status);
        return $status === 0 ? null : "$name: $ending with " . array_slice(file("$template.call"), -1)[0];
    }

    /** @param resource $log */
    private function callInEveryWay(ReflectionFunctionAbstract $function, $log): void
    {
        $makers = array_map($this->choices(...), $function->getParameters());
        $has_this = $function instanceof ReflectionMethod && !$function->isStatic() && !$function->isConstructor();
        if ($has_this) {
            array_unshift($makers, $this->handlesOf($function->class));
        }
        $usual = array_map(fn (array $choices) => $choices[0], $makers);
        $calls = ['usual arguments' => $usual];
        foreach ($makers as $position => $choices) {
            foreach (array_slice($choices, 1, preserve_keys: true) as $index => $choice) {
                $calls["choice $index at $position"] = array_replace($usual, [$position => $choice]);
            }
        }
        foreach ($calls as $label => $call) {
            fwrite($log, "the making of $label\n");
            try {
                $arguments = array_map(fn (Closure $make) => $make(), $call);
            } catch (Throwable $failure) {
                // An earlier call may have removed what a handle is made from, but the first must be possible.
                $call === $usual && throw $failure;
                continue;
            }
            fwrite($log, "$label: " . substr(json_encode($arguments, JSON_PARTIAL_OUTPUT_ON_ERROR), 0, 200) . "\n");
            try {
                $result = @match (true) {
                    $function instanceof ReflectionFunction => $function->invokeArgs($arguments),
                    $function->isConstructor() => new ($function->class)(...$arguments),
                    default => $function->invokeArgs($has_this ? $arguments[0] : null, array_slice($arguments, (int) $has_this)),
                };
                unset($arguments);
                print_r($result instanceof Traversable ? iterator_to_array($result) : $result, true);
            } catch (Throwable) {
            }
            unset($arguments, $result);
        }
    }

    /** @return list<Closure(): mixed> The first is the usual one. */
    private function choices(ReflectionParameter $parameter): array
    {
        $type = $parameter->getType()?->getName() ?? 'resource';
        $values = match (true) {
            enum_exists($type) => $type::cases(),
            $type === 'string' => ['a', '', 'a/b', '*', "\xff\n", "a\0b", str_repeat('a', 40), str_repeat('x', 5000)],
            $type === 'callable' => [fn () => 0, fn () => 1, fn () => -1, fn () => throw new Exception],
            $type === 'resource' => [fopen('php://memory', 'w+'), fopen(__FILE__, 'r')],
            default => BOUNDARIES[$type] ?? [],
        };
        $usual = ($this->usual)($parameter);
        $values = [...($usual === null ? [] : [$usual]), ...$values, ...($this->unusual)($parameter)];
        $makers = array_map(fn (mixed $value) => $value instanceof Lazy ? $value->make : fn () => $value, $values);
        $handles = class_exists($type) && !enum_exists($type) ? $this->handlesOf($type) : [];
        return [...$makers, ...$handles, ...($parameter->allowsNull() ? [fn () => null] : [])];
    }

    /** @return list<Closure(): object> */
    private function handlesOf(string $class): array
    {
        $own = array_filter($this->handles, fn (string $other) => is_a($other, $class, true), ARRAY_FILTER_USE_KEY);
        return array_merge(...array_values($own)) ?: throw new LogicException("nothing makes a $class");
    }
}

/** A value that must be made anew for each call. */
final class Lazy
{
    public function __construct(public Closure $make)
    {
    }
}
