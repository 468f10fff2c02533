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
    - step: See where you are
      command: pwd; ls -a
    - step: Change to the repository, clone it, or start a new one with git init

- id: starter-git-merge-conflict
  title: Git merge conflict
  category: git
  severity: medium
  several: true
  pattern:
    - 'CONFLICT \((content|add/add|modify/delete|rename/\w+)\)|Automatic merge failed|error: could not apply [0-9a-f]{7}'
    - 'you have unmerged (files|paths)|resolve your current index first|You have not concluded your merge|because of an unresolved conflict'
  symptoms:
    - 'CONFLICT (content): Merge conflict in src/app.py'
    - Automatic merge failed; fix conflicts and then commit the result.
    - 'error: Pulling is not possible because you have unmerged files.'
    - 'error: could not apply 3f2a1bc... Add login'
    - 'error: you need to resolve your current index first'
  near_misses:
    - 409 Conflict
  keywords: [merge conflict, rebase conflict, unmerged files]
  root_causes:
    - Both sides changed the same lines, or an earlier merge was left unfinished
  fixes:
    - step: List the files in conflict
      command: git diff --name-only --diff-filter=U
    - step: Edit each, git add it, and continue the merge or rebase
      command: git merge --continue
    - step: Or give up the merge, and what you have resolved so far
      command: git merge --abort
      destructive: true

- id: starter-git-local-changes
  title: Git would overwrite local changes
  category: git
  severity: low
  pattern:
    - 'would be (overwritten|removed) by (merge|checkout|rebase|reset)|Please commit (your changes )?or stash them|You have unstaged changes'
  symptoms:
    - 'error: Your local changes to the following files would be overwritten by merge:'
    - 'error: The following untracked working tree files would be overwritten by checkout:'
    - 'error: cannot pull with rebase: You have unstaged changes.'
  near_misses:
    - 'CONFLICT (content): Merge conflict in src/app.py'
  keywords: [uncommitted changes block git pull, local changes would be overwritten, cannot switch branch with changes]
  root_causes:
    - Files that the command must change have uncommitted edits
  fixes:
    - step: See what is uncommitted
      command: git status --short
    - step: Commit it, or set it aside and restore it afterwards with git stash pop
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
  root_causes:
    - Another Git command or an editor is using the repository
    - One crashed and left its lock behind
  fixes:
    - step: Look for a running Git, and wait for it
      command: pgrep -a git
    - step: Only if there is none, remove the lock that the message names
      command: rm .git/index.lock
      destructive: true

- id: starter-git-dubious-ownership
  title: Git repository belongs to another user
  category: git
  severity: low
  pattern:
    - 'detected dubious ownership|fatal: unsafe repository|is not owned by current user'
  symptoms:
    - "fatal: detected dubious ownership in repository at '/workspace'"
    - "fatal: unsafe repository ('/workspace' is owned by someone else)"
  near_misses:
    - Bad owner or permissions on /home/dev/.ssh/config
  keywords: [git dubious ownership, git safe directory, repository owned by someone else]
  root_causes:
    - Git runs as another user than the folder's owner, as in containers and under sudo
  fixes:
    - step: Compare the owner with yourself
      command: ls -ld . .git; id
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
    - step: See what is set
      command: git config --show-origin --get-regexp '^user\.'
    - step: Set them for this repository, or add --global
      command: git config user.name '<name>' && git config user.email '<email>'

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
  root_causes:
    - The branch has not been fetched, or the clone is shallow
    - The name is misspelt, or the path is not tracked
  fixes:
    - step: Fetch, and list the branches
      command: git fetch --all && git branch --all
    - step: For a new branch, create it
      command: git switch -c <branch>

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
    - step: See where you are
      command: git status
    - step: Keep your commits on a new branch
      command: git switch -c <branch>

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
    - step: See GnuPG's own error
      command: echo test | gpg --clearsign
    - step: Give it the terminal
      command: export GPG_TTY=$(tty)

- id: starter-git-corrupt
  title: Git repository is damaged
  category: git
  severity: high
  pattern:
    - 'object file \S+ is empty|loose object \w+ .{0,120}is corrupt|index file (corrupt|smaller than expected)|fatal: bad object (HEAD|refs/)'
  symptoms:
    - 'error: object file .git/objects/3f/2a1bc is empty'
    - 'fatal: index file corrupt'
    - 'fatal: bad object HEAD'
  near_misses:
    - "fatal: bad revision 'v2'"
  keywords: [corrupt git repository, empty git object file]
  root_causes:
    - A crash, a full disk or a file-syncing tool interrupted a write
  fixes:
    - step: Copy the whole folder somewhere safe, then list the damage
      command: git fsck --full
    - step: Clone afresh beside it and copy your working files over
