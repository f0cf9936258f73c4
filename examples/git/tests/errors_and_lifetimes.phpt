--TEST--
Failures are exceptions, and objects keep what they point into
--FILE--
<?php
require __DIR__ . '/folder.inc';

use git\{Blob, Commit, Patch, Repository, TreeEntry};

function failure(Closure $call): void
{
    try {
        $call();
    } catch (Throwable $error) {
        echo $error::class, ' ', $error->getCode(), ': ', $error->getMessage(), "\n";
    }
}

$repo = Repository::init(folder(), false);
failure(fn () => $repo->head());
failure(fn () => Commit::lookup($repo, 'not hexadecimal'));
$id = commit($repo, 'First', ['a' => "a\0b"]);
failure(fn () => Commit::lookupPrefix($repo, $id, 41));
failure(fn () => git\git_checkout_head($repo, ['strategy' => 1]));
failure(fn () => Commit::lookup($repo, $id)->tree()->walk(git\GIT_TREEWALK_PRE, fn () => throw new LogicException('from a callback')));

// No variable holds the tree, the commit or, in the end, the repository.
$entry = TreeEntry::byname(Commit::lookupPrefix($repo, substr($id, 0, 7), 7)->tree(), 'a');
$blob = Blob::lookup($repo, $entry->id());
unset($repo);
echo $entry->name(), ' ', bin2hex($blob->rawcontent()), ' ', json_encode($blob->owner()->isBare()), "\n";

// libgit2 does not copy these strings.
$patch = Patch::fromBuffers(str_repeat("x\n", 2), null, str_repeat("y\n", 2), null);
$other = [str_repeat("z\n", 2), str_repeat("w\n", 2)];
echo $patch->getLineInHunk(0, 0)['content'], $patch->getLineInHunk(0, 3)['content'];
--EXPECTF--
git\Error -9: reference 'refs/heads/%s' not found
git\Error -1: unable to parse OID - contains invalid characters
ValueError 0: git\Commit::lookupPrefix(): The arguments must satisfy len <= GIT_OID_HEXSZ
ValueError 0: git\git_checkout_head(): Argument #2 ($opts) has the unknown key "strategy"
LogicException 0: from a callback
a 610062 false
x
y
