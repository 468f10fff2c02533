# Git: the local repository.

- id: starter-git-not-a-repository
  title: Not inside a Git repository
  category: git
  severity: low
  pattern:
    - 'not a git repository|InvalidGitRepositoryError'
  symptoms:
    - 'fatal: not a git repository (or any of the parent directories): .git'
    - 'git.exc.InvalidGitRepositoryError: /app'
  near_misses:
    - "fatal: 'origin' does not appear to be a git repository"
  keywords: [not a git repository, missing .git folder, git run in the wrong directory]
  root_causes:
    - The command ran in the wrong directory
    - The code came from an archive or an image without .git
  fixes:
    - step: Look for a repository below this folder, and change to it
      command: find . -maxdepth 3 -name .git
    - step: If the project has none yet, start one
      command: git init

- id: starter-git-merge-conflict
  title: Git merge conflict
  category: git
  severity: medium
  pattern:
    - 'CONFLICT \((content|add/add|modify/delete|rename/\w+)\)|Automatic merge failed; fix|error: could not apply [0-9a-f]{7}'
    - 'you have unmerged (files|paths)|resolve your current index first|You have not concluded your merge|because of an unresolved conflict'
    - 'CONFLICT \((file/directory|directory/file|submodule)\)|: needs merge$'
  symptoms:
    - 'CONFLICT (content): Merge conflict in src/app.py'
    - Automatic merge failed; fix conflicts and then commit the result.
    - 'error: Pulling is not possible because you have unmerged files.'
    - 'error: could not apply 3f2a1bc... Add login'
    - 'error: you need to resolve your current index first'
  near_misses:
    - 409 Conflict
  keywords: [merge conflict, rebase conflict, unmerged files]
  values:
    - 'Merge conflict in (?P<file>.+)|CONFLICT \(modify/delete\): (?P<file_>\S+)'
    - '(?P<rebase>git rebase\b|git pull.* (?:--rebase|-r)\b)'
    - '(?P<cherry_pick>git cherry-pick\b)'
    - '(?P<revert>git revert\b)'
    - '(?P<stash>git stash (?:pop|apply)|The stash entry is kept)'
  root_causes:
    - Both sides changed the same lines, or an earlier merge was left unfinished
  fixes:
    - step: List the files in conflict
      command: git diff --name-only --diff-filter=U
    - step: Edit each to resolve the conflict, and mark it
      command: git add <file>
    - step: Finish the merge; in a rebase, continue that instead
      when: '!rebase !cherry_pick !revert !stash'
      command: git commit --no-edit
    - step: Continue the rebase
      when: rebase
      command: git -c core.editor=true rebase --continue
    - step: Continue the cherry-pick
      when: cherry_pick !rebase
      command: git -c core.editor=true cherry-pick --continue
    - step: Continue the revert
      when: revert !rebase
      command: git -c core.editor=true revert --continue
    - step: The stash is kept until you remove it, so check the result first
      when: stash !rebase
      command: git status --short
    - step: Or give up the merge, and what you have resolved so far
      when: '!rebase !cherry_pick !revert !stash'
      command: git merge --abort
      destructive: true
    - step: Or give up the rebase, and what you have resolved so far
      when: rebase
      command: git rebase --abort
      destructive: true

- id: starter-git-local-changes
  title: Git would overwrite local changes
  category: git
  severity: low
  several: true
  pattern:
    - 'would be (overwritten|removed) by (merge|checkout|rebase|reset)|Please commit (your changes )?or stash them|You have unstaged changes'
  symptoms:
    - 'error: Your local changes to the following files would be overwritten by merge:'
    - 'error: The following untracked working tree files would be overwritten by checkout:'
    - 'error: cannot pull with rebase: You have unstaged changes.'
  near_misses:
    - 'CONFLICT (content): Merge conflict in src/app.py'
  keywords: [uncommitted changes block git pull, local changes would be overwritten, cannot switch branch with changes]
  values:
    - '(?P<untracked>untracked working tree files? )'
  root_causes:
    - Files that the command must change have uncommitted edits
  fixes:
    - step: See what is uncommitted
      command: git status --short
    - step: Commit it, or set it aside and restore it afterwards with git stash pop
      when: '!untracked'
      command: git stash push
    - step: Move the untracked files away, or set them aside in a stash
      when: untracked
      command: git stash push --include-untracked

- id: starter-git-index-lock
  title: Git lock file exists
  category: git
  severity: low
  pattern:
    - 'Unable to create ''[^'']*\.lock'': File exists|Another git process seems to be running|index\.lock.{0,5}(File exists|already exists)'
  symptoms:
    - "fatal: Unable to create '/srv/app/.git/index.lock': File exists."
    - Another git process seems to be running in this repository, e.g.
  near_misses:
    - 'E: Could not get lock /var/lib/dpkg/lock-frontend'
  keywords: [git index lock, another git process is running, stale git lock file]
  values:
    - 'Unable to create ''(?P<file>[^'']+\.lock)'''
  root_causes:
    - Another Git command or an editor is using the repository
    - One crashed and left its lock behind
  fixes:
    - step: Look for a running Git, and wait for it. If there is none, the lock file is stale and can be removed
      command: pgrep -a git
    - step: Only if there is none, remove the lock that the message names
      command: rm <file>
      destructive: true

- id: starter-git-dubious-ownership
  title: Git repository belongs to another user
  category: git
  severity: low
  pattern:
    - 'detected dubious ownership|fatal: unsafe repository|repository path .{1,200} is not owned by current user'
  symptoms:
    - "fatal: detected dubious ownership in repository at '/workspace'"
    - "fatal: unsafe repository ('/workspace' is owned by someone else)"
  near_misses:
    - Bad owner or permissions on /home/dev/.ssh/config
  keywords: [git dubious ownership, git safe directory, repository owned by someone else]
  values:
    - 'repository (?:at |\()''(?P<path>/[^'']+)'''
  root_causes:
    - Git runs as another user than the folder's owner, as in containers and under sudo
  fixes:
    - step: Compare the owner with yourself
      command: ls -ld <path>; id
    - step: If you trust the repository, whose hooks and settings can run code, allow it
      command: git config --global --add safe.directory <path>

- id: starter-git-identity
  title: Git does not know who you are
  category: git
  severity: low
  pattern:
    - 'Author identity unknown|Committer identity unknown|Please tell me who you are|unable to auto-detect email address|empty ident name|Make sure you configure your .?user\.name'
  symptoms:
    - Author identity unknown
    - '*** Please tell me who you are.'
    - "fatal: unable to auto-detect email address (got 'root@build.(none)')"
    - 'fatal: empty ident name (for <runner@build>) not allowed'
  near_misses:
    - "fatal: could not read Username for 'https://git.example.com'"
  keywords: [git user name and email not set, cannot commit without identity]
  root_causes:
    - user.name and user.email are unset, as on a new machine or in CI
  fixes:
    - step: Set them for this repository, or add --global
      command: git config user.name <name> && git config user.email <email>

- id: starter-git-unknown-revision
  title: Git does not know that branch, commit or path
  category: git
  severity: low
  several: true
  pattern:
    - 'pathspec ''[^'']*'' did not match any|unknown revision or path not in the working tree|fatal: (invalid reference|bad revision|Not a valid object name|Needed a single revision)|not something we can merge'
  symptoms:
    - "error: pathspec 'feature' did not match any file(s) known to git"
    - "fatal: ambiguous argument 'origin/main': unknown revision or path not in the working tree."
    - 'fatal: invalid reference: feature'
    - 'merge: feature - not something we can merge'
  near_misses:
    - 'error: src refspec main does not match any'
  keywords: [git pathspec did not match, cannot checkout branch, unknown git revision]
  values:
    - 'pathspec ''(?P<name>[^'']+)''|invalid reference: (?P<name_>\S+)'
    - '^\$ .*git (?P<mistake>add|rm|mv|restore|commit)\b|(?P<mistake_>did not match any files)'
  root_causes:
    - The branch has not been fetched, or the clone is shallow
    - The name is misspelt, or the path is not tracked
  fixes:
    - step: The clone is shallow, so fetch the rest
      when: shallow !mistake
      command: git fetch --unshallow
    - step: Fetch, and look for the name among the branches
      when: '!mistake'
      command: git fetch --all --tags && git branch --all
    - step: If you meant a new branch, create it
      when: '!mistake name'
      command: git switch -c <name>
    - step: Compare the path with the files that Git sees
      when: mistake
      command: git status --short

- id: starter-git-detached-head
  title: Git is not on a branch
  category: git
  severity: low
  pattern:
    - 'You are not currently on a branch|You are in ''detached HEAD'' state|ref HEAD is not a symbolic ref'
  symptoms:
    - 'fatal: You are not currently on a branch.'
    - You are in 'detached HEAD' state.
  near_misses:
    - 'fatal: The current branch feature has no upstream branch.'
  keywords: [detached head, not on any git branch]
  root_causes:
    - A commit or tag is checked out, or a rebase is under way
  fixes:
    - step: See where you are; if a rebase is under way, finish that instead
      command: git status
    - step: Keep your commits on a new branch
      command: git switch -c <new_branch>

- id: starter-git-signing
  title: Git could not sign the commit
  category: git
  severity: low
  pattern:
    - 'gpg failed to sign the data|gpg: signing failed'
  symptoms:
    - 'error: gpg failed to sign the data'
    - 'gpg: signing failed: Inappropriate ioctl for device'
  near_misses:
    - "gpg: Can't check signature: No public key"
  keywords: [gpg commit signing fails, cannot sign git commit]
  root_causes:
    - GnuPG has no terminal to ask for the passphrase on
    - The signing key is missing or has expired
  fixes:
    - step: Compare the configured key with those that you have
      command: git config user.signingkey; gpg --list-secret-keys
    - step: If the key is there, give GnuPG the terminal for its passphrase
      command: export GPG_TTY=$(tty)
    - step: If this repository needs no signed commits, switch signing off for it
      command: git config commit.gpgsign false

- id: starter-git-corrupt
  title: Git repository is damaged
  category: git
  severity: high
  several: true
  pattern:
    - 'object file \S+ is empty|loose object \w+ .{0,120}is corrupt|index file (corrupt|smaller than expected)|fatal: bad object (HEAD|refs/)'
  symptoms:
    - 'error: object file .git/objects/3f/2a1bc is empty'
    - 'fatal: index file corrupt'
    - 'fatal: bad object HEAD'
  near_misses:
    - "fatal: bad revision 'v2'"
  keywords: [corrupt git repository, empty git object file]
  values:
    - '(?P<index>index file (?:corrupt|smaller))'
  root_causes:
    - A crash, a full disk or a file-syncing tool interrupted a write
  fixes:
    - step: Copy the whole folder somewhere safe, then list the damage
      when: '!index'
      command: git fsck --full
    - step: Clone afresh beside it and copy your working files over
      when: '!index'
    - step: Set the index aside and rebuild it. Your files stay, but must be staged again
      when: index
      command: cd "$(git rev-parse --git-dir)" && mv index index.damaged && cd - && git reset

- id: starter-git-rebase-in-progress
  title: An earlier rebase is not finished
  category: git
  severity: low
  pattern:
    - 'already a rebase-(merge|apply) directory|previous rebase directory \S+ still exists|cannot switch branch while rebasing'
  symptoms:
    - 'fatal: It seems that there is already a rebase-merge directory, and'
  near_misses:
    - 'fatal: No rebase in progress?'
  keywords: [git rebase in progress, rebase-merge directory exists]
  root_causes:
    - A rebase stopped at a conflict or an edit
  fixes:
    - step: See where it stopped
      command: git status
    - step: Resolve and add any files in conflict, then finish it
      command: git -c core.editor=true rebase --continue
    - step: Or give it up, with what you have resolved so far
      command: git rebase --abort
      destructive: true

- id: starter-git-empty-pick
  title: The commit's changes are here already
  category: git
  severity: low
  pattern:
    - 'previous cherry-pick is now empty'
  symptoms:
    - The previous cherry-pick is now empty, possibly due to conflict resolution.
  near_misses:
    - nothing to commit, working tree clean
  keywords: [cherry-pick is empty]
  root_causes:
    - The branch has the same change, or resolving the conflict left nothing
  fixes:
    - step: Go on without it
      command: git cherry-pick --skip

- id: starter-git-merge-parent
  title: A merge commit needs its parent named
  category: git
  severity: low
  pattern:
    - 'is a merge but no -m option was given'
  symptoms:
    - 'error: commit 3f2a1bc is a merge but no -m option was given.'
  near_misses:
    - 'error: could not apply 3f2a1bc... Add login'
  keywords: [revert a merge commit, cherry-pick a merge]
  values:
    - 'commit (?P<commit>[0-9a-f]+) is a merge'
    - '(?P<action>revert|cherry-pick)(?: failed| )'
  root_causes:
    - Git cannot tell which side of the merge to compare with
  fixes:
    - step: Compare with the first parent, the branch that was merged into
      command: git <action> --no-edit -m 1 <commit>

- id: starter-git-branch-exists
  title: The Git branch exists already
  category: git
  severity: low
  pattern:
    - '(^|fatal: )a branch named ''[^'']+'' already exists'
  symptoms:
    - "fatal: a branch named 'feature' already exists"
  near_misses:
    - 'error: remote origin already exists.'
  keywords: [branch name already exists]
  values:
    - 'branch named ''(?P<branch>[^'']+)'''
  root_causes:
    - It was created earlier. Forcing it with -B would discard its commits
  fixes:
    - step: Switch to it, or choose another name
      command: git switch <branch>

- id: starter-git-branch-unmerged
  title: The branch has commits that are not merged
  category: git
  severity: low
  pattern:
    - 'branch ''[^'']+'' is not fully merged'
  symptoms:
    - "error: The branch 'feature' is not fully merged."
  near_misses:
    - 'error: Pulling is not possible because you have unmerged files.'
  keywords: [cannot delete git branch]
  values:
    - 'branch ''(?P<branch>[^'']+)'''
  root_causes:
    - It has work that is nowhere else, or it was merged by squashing or rebasing
  fixes:
    - step: List the commits whose changes are not here
      command: git log --oneline --cherry-pick --right-only HEAD...<branch>
    - step: Only if you need none of them, remove it
      command: git branch -D <branch>
      destructive: true

- id: starter-git-worktree-busy
  title: The branch is checked out in another worktree
  category: git
  severity: low
  pattern:
    - ''' is already (checked out|used by worktree) at ''|delete branch ''[^'']+'' (checked out|used by worktree) at'
  symptoms:
    - "fatal: 'main' is already checked out at '/srv/app'"
    - "fatal: 'main' is already used by worktree at '/srv/app'"
  near_misses:
    - '! [remote rejected] main -> main (branch is currently checked out)'
  keywords: [branch used by worktree]
  values:
    - '''(?P<branch>[^'']+)'' is already'
  root_causes:
    - A branch can be checked out in only one worktree
  fixes:
    - step: See which worktree has it, and work there
      command: git worktree list
    - step: Or start a new branch from it here
      command: git switch -c <new_branch> <branch>

- id: starter-git-ignored-path
  title: Git ignores that path
  category: git
  severity: low
  pattern:
    - 'paths are ignored by one of your \.gitignore files'
  symptoms:
    - 'The following paths are ignored by one of your .gitignore files:'
  near_misses:
    - "error: pathspec 'dist' did not match any file(s) known to git"
  keywords: [git add ignored file]
  values:
    - '\.gitignore files:\n(?P<path>.+)'
  root_causes:
    - A rule excludes it, often because it is built or holds secrets
  fixes:
    - step: See which rule
      command: git check-ignore -v <path>
    - step: If it does belong in the repository, add it in spite of the rule
      command: git add -f <path>

- id: starter-git-nothing-staged
  title: Nothing is staged for the commit
  category: git
  severity: low
  plain_bug: true
  pattern:
    - '(no changes|nothing) added to commit'
  symptoms:
    - no changes added to commit (use "git add" and/or "git commit -a")
  near_misses:
    - nothing to commit, working tree clean
  keywords: [git commit has no changes]
  root_causes:
    - The changes were not added, or a hook rewrote the files after they were
  fixes:
    - step: See what has changed
      command: git status --short
    - step: Stage the files that belong in the commit
      command: git add <files>

- id: starter-git-editor
  title: Git cannot open an editor
  category: git
  severity: low
  pattern:
    - 'Terminal is dumb, but EDITOR unset|problem with the editor ''|unable to start editor'
  symptoms:
    - 'error: Terminal is dumb, but EDITOR unset'
    - "error: There was a problem with the editor 'vi'."
  near_misses:
    - Aborting commit due to empty commit message.
  keywords: [git editor fails, git needs a commit message]
  root_causes:
    - The command wants a message, and there is no terminal or no such editor
  fixes:
    - step: Give a new commit its message with -m. To keep the prepared message of a merge, rebase or amend, skip the editor
      command: export GIT_EDITOR=true

- id: starter-git-permission
  title: Part of the Git repository belongs to another user
  category: git
  severity: medium
  pattern:
    - 'insufficient permission for adding an object|\.git/[\w./-]+''?: Permission denied'
  symptoms:
    - 'error: insufficient permission for adding an object to repository database .git/objects'
    - "fatal: Unable to create '/srv/app/.git/index.lock': Permission denied"
  near_misses:
    - "fatal: Unable to create '/srv/app/.git/index.lock': File exists."
  keywords: [git insufficient permission, git after sudo]
  root_causes:
    - Git once ran here as root, under sudo or in a container, so part of .git belongs to another user
  fixes:
    - step: List what is not yours, or not writable. If the repository is yours, chown takes it back
      command: find "$(git rev-parse --git-dir)" ! -user "$(id -un)" -o -type d ! -perm -u+w
    - step: If the repository is yours, take it back
      command: sudo chown -R "$(id -un)" "$(git rev-parse --git-dir)"

- id: starter-git-submodule
  title: A Git submodule is not checked out
  category: git
  severity: low
  pattern:
    - 'git submodule update --init|(git submodules?|submodule path) (\S+ )?(is |are )?not initiali[sz]ed'
  symptoms:
    - Submodule path 'vendor/lib' not initialized
    - The submodules were not downloaded! Please run git submodule update --init
  near_misses:
    - 'fatal: not a git repository (or any of the parent directories): .git'
  keywords: [submodule folder is empty]
  root_causes:
    - A plain clone leaves the folders of submodules empty
  fixes:
    - step: Fetch them
      command: git submodule update --init --recursive

- id: starter-pre-commit-modified
  title: A commit hook changed the files
  category: git
  severity: low
  pattern:
    - 'files were modified by this hook'
  symptoms:
    - '- files were modified by this hook'
  near_misses:
    - '! [remote rejected] main -> main (pre-receive hook declined)'
  keywords: [pre-commit hook reformatted files]
  root_causes:
    - A formatter corrected them, and its changes are not staged
  fixes:
    - step: Read what it changed
      command: git diff
    - step: Stage those files, and commit again
      command: git add <files>
