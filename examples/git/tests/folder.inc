<?php

/** An empty folder, which goes when the script ends. It is also the home, so that no settings of the user's count. */
function folder(): string
{
    mkdir($folder = sys_get_temp_dir() . '/' . uniqid('psi-git-', true));
    register_shutdown_function(fn () => exec('rm -rf ' . escapeshellarg($folder)));
    putenv("HOME=$folder");
    return $folder;
}

/** What the git command prints. */
function git(string $folder, string $arguments): string
{
    return (string) shell_exec('git -C ' . escapeshellarg($folder) . " $arguments 2>&1");
}

/** @param array<string, string> $files */
function commit(git\Repository $repo, string $message, array $files): string
{
    foreach ($files as $name => $content) {
        file_put_contents($repo->workdir() . $name, $content);
    }
    $index = $repo->index();
    $index->addAll(['*'], git\GIT_INDEX_ADD_DEFAULT, null);
    $index->write();
    $me = git\Signature::new('Tester', 'tester@example.org', 1700000000, -60);
    $parents = $repo->headUnborn() ? [] : [git\Commit::lookup($repo, $repo->head()->target())];
    return git\Commit::create($repo, 'HEAD', $me, $me, null, $message, git\Tree::lookup($repo, $index->writeTree()), $parents);
}
