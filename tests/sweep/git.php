<?php

namespace git;

use Lazy;
use ReflectionParameter;
use Sweep;

require __DIR__ . '/sweep.inc';

function repo(): Repository
{
    return $GLOBALS['repo'] ??= Repository::open('.');
}

function commit(string $id = HEAD): Commit
{
    return Commit::lookup(repo(), $id);
}

function diff(): Diff
{
    return Diff::treeToTree(repo(), commit()->parent(0)->tree(), commit()->tree());
}

function me(): Signature
{
    return Signature::new('Tester', 'tester@example.org', 1, 0);
}

function annotated(string $revision = 'side'): AnnotatedCommit
{
    return AnnotatedCommit::fromRevspec(repo(), $revision);
}

function walk(): Revwalk
{
    $walk = Revwalk::new(repo());
    $walk->pushHead();
    return $walk;
}

function rebase(bool $is_under_way): Rebase
{
    $rebase = Rebase::init(repo(), annotated(), annotated('main'), null, ['inmemory' => 1]);
    $is_under_way && $rebase->next();
    return $rebase;
}

function packer(): PackBuilder
{
    $packer = PackBuilder::new(repo());
    $packer->insertCommit(HEAD);
    return $packer;
}

function connected(): Remote
{
    $remote = Remote::lookup(repo(), 'origin');
    $remote->connectExt(GIT_DIRECTION_FETCH);
    return $remote;
}

// Every remote is a folder within the copy.
$template = "$argv[1]/git";
mkdir($template);
$script = <<<'END'
    git init --template= -qb main && git config user.name Tester && git config user.email tester@example.org
    printf 'one\ntwo\n' > a && mkdir b && echo c > b/c && echo 'a text eol=crlf' > .gitattributes
    git add . && git commit -qm first && git checkout -qb side && echo d > d && git add d && git commit -qm side
    git checkout -q main && printf 'one\nthree\n' > a && git commit -qam second && git tag -am tag v1 && git notes add -m note
    git clone --template= -q --bare . origin.git && git remote add origin ./origin.git && git fetch -q origin
    git init --template= -q module && git -C module fetch -q .. main && git -C module checkout -q FETCH_HEAD
    git submodule -q add ./module module && echo stashed >> a && git stash -q -- a && echo changed >> a
    END;
exec('cd ' . escapeshellarg($template) . " && set -e && { $script\n} 2>&1", $printed, $status);
$status === 0 || exit(implode("\n", $printed));
define('git\HEAD', exec('git -C ' . escapeshellarg($template) . ' rev-parse HEAD'));
define('git\BLOB', exec('git -C ' . escapeshellarg($template) . ' rev-parse HEAD:a'));
define('git\TREE', exec('git -C ' . escapeshellarg($template) . ' rev-parse HEAD^{tree}'));

$handles = [
    Commit::class => [commit(...), fn () => commit()->parent(0)],
    AnnotatedCommit::class => [annotated(...), fn () => AnnotatedCommit::lookup(repo(), HEAD)],
    Blame::class => [fn () => Blame::file(repo(), 'a')],
    Blob::class => [fn () => Blob::lookup(repo(), BLOB)],
    BranchIterator::class => [fn () => git_branch_iterator_new(repo(), GIT_BRANCH_ALL)],
    Config::class => [fn () => repo()->config(), fn () => repo()->configSnapshot(), Config::new(...)],
    ConfigIterator::class => [fn () => repo()->config()->iteratorNew()],
    ConflictIterator::class => [fn () => repo()->index()->conflictIteratorNew()],
    Credential::class => [fn () => Credential::usernameNew('me'), Credential::defaultNew(...)],
    Description::class => [fn () => Description::commit(commit())],
    Diff::class => [diff(...), fn () => Diff::indexToWorkdir(repo(), null), fn () => Diff::fromBuffer(diff()->toBuf(GIT_DIFF_FORMAT_PATCH))],
    DiffStats::class => [fn () => diff()->getStats()],
    FilterList::class => [fn () => FilterList::load(repo(), Blob::lookup(repo(), BLOB), 'a', GIT_FILTER_TO_WORKTREE, 0)],
    Index::class => [fn () => repo()->index(), Index::new(...)],
    IndexIterator::class => [fn () => IndexIterator::new(repo()->index())],
    Indexer::class => [fn () => Indexer::new('.', 0, null)],
    Mailmap::class => [Mailmap::new(...)],
    Matches::class => [fn () => Pathspec::new(['*'])->matchWorkdir(repo(), 0)],
    Note::class => [fn () => Note::read(repo(), null, HEAD)],
    NoteIterator::class => [fn () => Note::iteratorNew(repo(), null)],
    Odb::class => [fn () => repo()->odb(), Odb::new(...)],
    OdbObject::class => [fn () => repo()->odb()->read(BLOB)],
    OdbStream::class => [fn () => repo()->odb()->openWstream(1, GIT_OBJECT_BLOB), fn () => repo()->odb()->openRstream(BLOB)['out']],
    PackBuilder::class => [packer(...), fn () => PackBuilder::new(repo())],
    Patch::class => [fn () => Patch::fromDiff(diff(), 0), fn () => Patch::fromBuffers(str_repeat("a\n", 3), null, str_repeat("b\n", 3), null)],
    Pathspec::class => [fn () => Pathspec::new(['*']), fn () => Pathspec::new([])],
    Rebase::class => [fn () => rebase(true), fn () => rebase(false)],
    Refdb::class => [fn () => repo()->refdb()],
    Reference::class => [fn () => Reference::lookup(repo(), 'refs/heads/side'), fn () => Reference::lookup(repo(), 'HEAD')],
    ReferenceIterator::class => [fn () => Reference::iteratorNew(repo())],
    Reflog::class => [fn () => Reflog::read(repo(), 'HEAD'), fn () => Reflog::read(repo(), 'refs/none')],
    ReflogEntry::class => [fn () => ReflogEntry::byindex(Reflog::read(repo(), 'HEAD'), 0)],
    Refspec::class => [fn () => Refspec::parse('refs/heads/*:refs/remotes/origin/*', true), fn () => Refspec::parse('a', true)],
    Remote::class => [fn () => Remote::lookup(repo(), 'origin'), connected(...), fn () => Remote::createDetached('./origin.git')],
    Repository::class => [repo(...), fn () => Repository::openBare('origin.git')],
    Revwalk::class => [walk(...), fn () => Revwalk::new(repo())],
    Shortener::class => [fn () => Shortener::new(1)],
    Signature::class => [me(...), fn () => commit()->author()],
    StatusList::class => [fn () => StatusList::new(repo())],
    Submodule::class => [fn () => Submodule::lookup(repo(), 'module')],
    Tag::class => [fn () => Tag::lookup(repo(), Reference::nameToId(repo(), 'refs/tags/v1'))],
    Transaction::class => [fn () => Transaction::new(repo())],
    Tree::class => [fn () => commit()->tree()],
    TreeBuilder::class => [fn () => TreeBuilder::new(repo(), commit()->tree())],
    TreeEntry::class => [fn () => TreeEntry::byname(commit()->tree(), 'a'), fn () => TreeEntry::bypath(commit()->tree(), 'b')],
    Worktree::class => [fn () => Worktree::add(repo(), $name = uniqid(), $name)],
    WriteStream::class => [fn () => Blob::createFromStream(repo(), 'a')],
];
$entry = ['path' => 'a', 'mode' => GIT_FILEMODE_BLOB, 'id' => BLOB];
$usual = fn (ReflectionParameter $parameter) => match ("{$parameter->getType()}") {
    'string', '?string' => match (true) {
        (bool) preg_match('/^(o?id|one|two|.*_id|commit|committish|ancestor|local|upstream|a|b|src|str)$/', $parameter->name) => HEAD,
        (bool) preg_match('/ref(name)?$|^target$|^spec$|^revspec$/', $parameter->name) => 'refs/heads/main',
        str_contains($parameter->name, 'url') => './origin.git',
        default => null,
    },
    'array' => match ($parameter->name) {
        'their_heads' => new Lazy(fn () => [annotated()]),
        'parents' => new Lazy(fn () => [commit()]),
        'input_array', 'descendant_array' => [HEAD, HEAD],
        'entry', 'source_entry', 'ancestor_entry', 'our_entry', 'their_entry' => $entry,
        'updates' => [['path' => 'new', 'filemode' => GIT_FILEMODE_BLOB, 'id' => BLOB]],
        default => null,
    },
    default => null,
};
$unusual = fn (ReflectionParameter $parameter) => match ("{$parameter->getType()}") {
    'string', '?string' => [BLOB, TREE, 'HEAD', 'main', 'origin', 'module', 'user.name', 'refs/heads/side', 'b/c', '.'],
    'array' => [$entry, ['content' => "a\n", 'path' => 'a'], ['flags' => 2147483647], ['checkout_strategy' => 2], ['version' => 0]],
    'int' => [3, 4, GIT_FILEMODE_BLOB],
    default => [],
};
(new Sweep($handles, $usual, $unusual))->run('git', $template);
