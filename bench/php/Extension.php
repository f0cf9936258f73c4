<?php
require_once __DIR__ . '/report.php';

/** A user's crate in the scratch folder, where it can be edited. */
final class Extension
{
    private readonly string $folder;

    /** @param array<string, string> $files Their texts, by path. */
    public function __construct(private readonly string $name, array $files)
    {
        [$root, $this->folder] = [dirname(__DIR__, 2), scratch($name)];
        $files['Cargo.lock'] = file_get_contents("$root/Cargo.lock");
        $files['Cargo.toml'] = <<<TOML
            [workspace]

            [package]
            name = "$name"
            edition = "2024"

            [lib]
            crate-type = ["cdylib"]

            [dependencies]
            php-psi = { path = '$root/psi-core' }
            TOML;
        is_dir("$this->folder/src") || mkdir("$this->folder/src", recursive: true);
        foreach ($files as $path => $text) {
            file_put_contents("$this->folder/$path", $text);
        }
    }

    public static function example(string $name): self
    {
        $files = [];
        foreach (glob(dirname(__DIR__, 2) . "/examples/$name/src/*") as $path) {
            $files['src/' . basename($path)] = file_get_contents($path);
        }
        return new self("bench_$name", $files);
    }

    /** Returns the library's path. */
    public function build(): string
    {
        $this->cargo('build');
        return getenv('CARGO_TARGET_DIR') . "/release/lib$this->name.so";
    }

    /** It checks as an editor does, and builds for release. */
    public function cargo(string $subcommand): void
    {
        $profile = $subcommand === 'build' ? 'release' : 'dev';
        execute(['cargo', $subcommand, '--profile', $profile, '--quiet', '--manifest-path', "$this->folder/Cargo.toml"]);
    }

    /** Adds a function to the `.psi` file, or else to the first block, as the user who is writing a binding would. */
    public function edit(): void
    {
        static $edits = 0;
        $function = 'function edited' . ++$edits . '(): int => 0;';
        foreach (glob("$this->folder/src/*.psi") as $file) {
            file_put_contents($file, "$function\n", FILE_APPEND);
            return;
        }
        $source = file_get_contents($file = "$this->folder/src/lib.rs");
        file_put_contents($file, preg_replace('/^psi::psi! \{$/m', "\$0\n    $function", $source, 1));
    }
}

/** @param list<string> $command */
function execute(array $command): void
{
    if (proc_close(proc_open($command, [], $pipes)) !== 0) {
        fail('this failed: ' . implode(' ', $command));
    }
}
