# Git: pushing, pulling and cloning.

- id: starter-git-push-rejected
  title: Git push rejected because the remote has other commits
  category: git
  severity: medium
  pattern:
    - '\[rejected\].{0,120}\((non-fast-forward|fetch first|stale info)\)'
    - 'Updates were rejected because (the tip|the remote contains|a pushed branch)'
    - 'non-fast-forward updates? (were rejected)?|cannot push non-fastforwardable'
  symptoms:
    - '! [rejected]        main -> main (fetch first)'
    - '! [rejected]        feature -> feature (non-fast-forward)'
    - 'hint: Updates were rejected because the tip of your current branch is behind'
    - 'hint: Updates were rejected because the remote contains work that you do not have locally.'
  near_misses:
    - '! [remote rejected] main -> main (pre-receive hook declined)'
  keywords: [git push rejected, failed to push some refs, branch is behind the remote, non fast forward]
  values:
    - '\((?P<unseen>fetch first|stale info)\)|(?P<unseen_>the remote contains work)'
    - '^\$ .*git push (?:-\S+ )*(?P<remote>\w[\w.-]*) (?:HEAD:)?(?!HEAD\b)(?P<branch>[\w./-]+)$'
  root_causes:
    - Someone pushed to the branch since you last fetched
    - You rebased or amended commits that were already pushed
  fixes:
    - step: Replay your commits on top of the remote's, and then push again
      when: '!branch'
      command: git pull --rebase --autostash
    - step: Replay your commits on top of the remote's, and then push again
      when: branch
      command: git pull --rebase --autostash <remote> <branch>
    - step: Or, only if you rewrote your own branch on purpose, replace the remote's instead. Git refuses if that has a commit that you never had
      when: '!unseen'
      command: git push --force-with-lease --force-if-includes

- id: starter-git-protected-branch
  title: The Git server declined the push
  category: git
  severity: medium
  pattern:
    - '(protected branch|pre-receive) hook declined|\bGH0(06|13)\b|not allowed to (force )?push code to (a )?protected branch'
    - 'push declined due to repository rule violations'
  symptoms:
    - 'remote: error: GH006: Protected branch update failed for refs/heads/main.'
    - '! [remote rejected] main -> main (pre-receive hook declined)'
    - 'remote: GitLab: You are not allowed to push code to protected branches on this project.'
  near_misses:
    - '! [rejected]        main -> main (fetch first)'
  keywords: [cannot push to protected branch, push declined by server hook, branch protection rule]
  root_causes:
    - The branch takes changes only through review
    - A server rule found a secret, an unsigned commit or a bad message
  fixes:
    - step: Read the lines that begin with "remote:", which name the rule
    - step: Push to a new branch and ask for review
      command: git push -u <remote> HEAD:refs/heads/<new_branch>

- id: starter-git-large-file
  title: A file is too large for the Git server
  category: git
  severity: medium
  pattern:
    - '\bGH001\b|exceeds GitHub''s file size limit|pack exceeds maximum allowed size'
  symptoms:
    - 'remote: error: GH001: Large files detected. You may want to try Git Large File Storage'
    - "remote: error: File dump.sql is 212.40 MB; this exceeds GitHub's file size limit of 100.00 MB"
  near_misses:
    - "cp: error writing 'dump.sql': File too large"
  keywords: [git push file too large, big file in git history, github file size limit]
  values:
    - 'File (?P<file>.+?) is [\d.]+ [MG]B'
  root_causes:
    - A commit being pushed holds the file, even if a later commit deletes it
  fixes:
    - step: Find the commits that hold it
      command: git log --oneline -- <file>
    - step: Rewrite the unpushed commits so that Git LFS stores it
      command: git lfs migrate import --include=<file>
      destructive: true

- id: starter-git-no-upstream
  title: Git branch has no upstream
  category: git
  severity: low
  pattern:
    - 'has no upstream branch|There is no tracking information for the current branch|no upstream configured for branch'
  symptoms:
    - 'fatal: The current branch feature has no upstream branch.'
    - There is no tracking information for the current branch.
    - "fatal: no upstream configured for branch 'feature'"
  near_misses:
    - no live upstreams while connecting to upstream
  keywords: [git branch has no upstream, set upstream branch, no tracking information]
  values:
    - '(?P<pull>no tracking information)'
    - 'git push --set-upstream (?P<remote>\w[\w.-]*) |--set-upstream-to=(?P<remote_>\w[\w.-]*)/'
  root_causes:
    - The branch was created locally and never pushed
  fixes:
    - step: Push it and set the upstream
      when: '!pull'
      command: git push --set-upstream <remote> HEAD
    - step: Or have git push do --set-upstream by itself, from Git 2.37 on, and push again
      when: '!pull'
      command: git config push.autoSetupRemote true
    - step: Track the remote's branch of the same name
      when: pull
      command: git fetch <remote> && git branch --set-upstream-to="<remote>/$(git branch --show-current)"

- id: starter-git-refspec
  title: Git has no such branch to push or fetch
  category: git
  severity: low
  several: true
  pattern:
    - 'src refspec \S+ does not match any|couldn''t find remote ref|Remote branch \S+ not found in upstream'
  symptoms:
    - 'error: src refspec main does not match any'
    - "fatal: couldn't find remote ref master"
    - 'fatal: Remote branch v2 not found in upstream origin'
  near_misses:
    - "error: pathspec 'main' did not match any file(s) known to git"
  keywords: [src refspec does not match, main or master branch missing, cannot push new repository]
  values:
    - '(?P<remote_ref>find remote ref|Remote branch)'
    - '^\$ .*git (?:push|pull|fetch) (?:-\S+ )*(?P<remote>\w[\w.-]*) '
  root_causes:
    - The branch has another name, often main and not master
    - The repository has no commit yet
  fixes:
    - step: List the remote's branches, and use one of them
      when: remote_ref
      command: git ls-remote --heads <remote>
    - step: See what your branch is called; a new repository has none before its first commit
      when: '!remote_ref'
      command: git branch --all
    - step: Push the current branch
      when: '!remote_ref'
      command: git push -u <remote> HEAD

- id: starter-git-https-auth
  title: Git could not log in over HTTPS
  category: git
  severity: medium
  pattern:
    - 'Authentication failed for ''https?:|could not read (Username|Password) for ''http'
    - 'Support for password authentication was removed|Password authentication is not supported for Git|remote: HTTP Basic: Access denied|remote: Invalid username or (password|token)'
  symptoms:
    - "fatal: Authentication failed for 'https://git.example.com/team/app.git/'"
    - "fatal: could not read Username for 'https://git.example.com': terminal prompts disabled"
    - 'remote: Support for password authentication was removed on August 13, 2021.'
    - 'remote: HTTP Basic: Access denied'
  near_misses:
    - 'git@git.example.com: Permission denied (publickey).'
  keywords: [git authentication failed, git asks for username and password, personal access token for git]
  values:
    - 'for ''https?://(?:[^/@\s]+@)?(?P<host>[\w.-]+)(?:/(?P<repository>[\w./-]*\w))?'
  root_causes:
    - The host wants an access token and not the account's password
    - The stored token has expired, or a script has no terminal to ask on
  fixes:
    - step: See where Git gets credentials
      command: git config --show-origin --get-all credential.helper
    - step: Store a new token there, or use an SSH remote
      command: git remote set-url <remote> git@<host>:<repository>

- id: starter-git-repository-not-found
  title: Git remote not found or not permitted
  category: git
  severity: medium
  several: true
  pattern:
    - '(?-i:(remote|ERROR): Repository not found\.)|fatal: repository ''[^'']+'' (not found|does not exist)|does not appear to be a git repository'
    - 'Permission to \S+/\S+ denied to|Write access to repository not granted|project you were looking for could not be found|No such remote:? ''|No configured push destination'
  symptoms:
    - 'remote: Repository not found.'
    - "fatal: repository 'https://git.example.com/team/app.git/' not found"
    - "fatal: 'origin' does not appear to be a git repository"
    - 'remote: Permission to team/app.git denied to deploy-bot.'
  near_misses:
    - 'fatal: not a git repository (or any of the parent directories): .git'
  keywords: [git repository not found, no access to the remote repository, wrong git remote url]
  values:
    - '(?P<no_remote>No such remote|No configured push destination|''origin'' does not appear)'
  root_causes:
    - The remote is missing or misspelt, or the repository moved
    - It is private and you are logged in as an account without access
  fixes:
    - step: Check the remotes' names and addresses
      command: git remote -v
    - step: Add the remote
      when: no_remote
      command: git remote add origin <address>
    - step: Correct it, or log in as an account with access
      when: '!no_remote'
      command: git remote set-url <remote> <address>

- id: starter-git-divergent
  title: Git branches have diverged
  category: git
  severity: low
  pattern:
    - 'Need to specify how to reconcile divergent branches|You have divergent branches|Not possible to fast-forward|Diverging branches can''t be fast-forwarded'
  symptoms:
    - 'fatal: Need to specify how to reconcile divergent branches.'
    - 'fatal: Not possible to fast-forward, aborting.'
  near_misses:
    - 'fatal: refusing to merge unrelated histories'
  keywords: [divergent branches, git pull cannot fast forward, local and remote have diverged]
  root_causes:
    - Both sides have new commits, and Git was not told whether to merge or rebase
  fixes:
    - step: See what each side has
      command: git log --oneline --left-right 'HEAD...@{upstream}'
    - step: Rebase your commits, or merge with git pull --no-rebase
      command: git pull --rebase --autostash

- id: starter-git-unrelated-histories
  title: Git histories are unrelated
  category: git
  severity: low
  pattern:
    - 'refusing to merge unrelated histories|fatal: \S+ no merge base'
  symptoms:
    - 'fatal: refusing to merge unrelated histories'
    - 'fatal: origin/main...HEAD: no merge base'
  near_misses:
    - 'fatal: Not possible to fast-forward, aborting.'
  keywords: [unrelated histories, branches share no common commit]
  values:
    - '^\$ .*git merge (?:-\S+ )*(?P<branch>[\w./-]+)'
  root_causes:
    - The remote was created with its own first commit
    - The clone is shallow, or the remote is another project
  fixes:
    - step: The clone is shallow, which hides the commit that they share. Fetch the rest
      when: shallow
      command: git fetch --unshallow
    - step: Check that the remote is this project's
      when: '!shallow'
      command: git remote -v
    - step: If the two do belong together, join them
      when: '!branch !shallow'
      command: git pull --no-rebase --no-edit --autostash --allow-unrelated-histories
    - step: If the two do belong together, join them
      when: branch !shallow
      command: git merge --no-edit --autostash --allow-unrelated-histories <branch>

- id: starter-git-transfer-broken
  title: Git transfer broke off
  category: git
  severity: medium
  pattern:
    - 'RPC failed; (curl|HTTP|result)|fatal: early EOF|unexpected disconnect while reading sideband|the remote end hung up unexpectedly|invalid index-pack output'
  symptoms:
    - 'error: RPC failed; curl 92 HTTP/2 stream 5 was not closed cleanly: CANCEL (err 8)'
    - 'fatal: early EOF'
    - 'fetch-pack: unexpected disconnect while reading sideband packet'
    - 'fatal: the remote end hung up unexpectedly'
  near_misses:
    - 'SyntaxError: unexpected EOF while parsing'
  keywords: [git clone fails partway, remote end hung up, git rpc failed]
  values:
    - '^\$ .*git clone .*?(?P<address>\S+[:/]\S+)'
  root_causes:
    - A proxy or an unsteady link cut a large transfer
  fixes:
    - step: See whether a small transfer works; deepen it later with git fetch --unshallow
      command: git clone --depth 1 <address>
    - step: Try HTTP/1.1, or an SSH remote
      command: git -c http.version=HTTP/1.1 fetch

- id: starter-git-upstream-name
  title: The branch tracks one with another name
  category: git
  severity: low
  pattern:
    - 'upstream branch of your current branch does not match'
  symptoms:
    - 'fatal: The upstream branch of your current branch does not match'
  near_misses:
    - 'fatal: The current branch feature has no upstream branch.'
  keywords: [git push upstream name mismatch]
  values:
    - 'git push (?P<remote>\w[\w.-]*) HEAD'
  root_causes:
    - The branch was created from a remote branch such as origin/main, and tracks it
  fixes:
    - step: Have git push use the branch's own name, and push again
      command: git config push.default current
    - step: Or push it under its own name once, and track that
      command: git push -u <remote> HEAD

- id: starter-git-remote-exists
  title: The Git remote exists already
  category: git
  severity: low
  pattern:
    - '(error|fatal): remote \S+ already exists'
  symptoms:
    - 'error: remote origin already exists.'
  near_misses:
    - "fatal: a branch named 'origin' already exists"
  keywords: [git remote origin already exists]
  values:
    - 'remote (?P<remote>\S+) already exists'
    - '^\$ .*git remote add \S+ (?P<address>[^\s;&|''"]+)'
  root_causes:
    - The clone, or an earlier command, added a remote of that name
  fixes:
    - step: See where it points
      command: git remote -v
    - step: Point it at the new address
      command: git remote set-url <remote> <address>

- id: starter-git-tag-moved
  title: A tag differs between here and the remote
  category: git
  severity: low
  pattern:
    - 'would clobber existing tag|tag already exists in the remote|\[rejected\].{0,120} -> .{0,120}\(already exists\)'
  symptoms:
    - '! [rejected]        v1.0       -> v1.0  (would clobber existing tag)'
    - 'hint: Updates were rejected because the tag already exists in the remote.'
  near_misses:
    - '! [rejected]        main -> main (fetch first)'
  keywords: [git tag would be clobbered, tag already exists in the remote]
  values:
    - '\[rejected\] +(?P<tag>\S+) +->'
  root_causes:
    - The tag was moved or made again after it was published
  fixes:
    - step: Compare the two
      command: git show-ref --tags <tag>; git ls-remote --tags <remote> <tag>
    - step: Take the remote's tag in place of yours; for a new release, use a new tag
      command: git fetch --force <remote> tag <tag>
      destructive: true

- id: starter-git-stale-ref
  title: A stale remote branch blocks the fetch
  category: git
  severity: low
  pattern:
    - 'cannot lock ref ''refs/remotes/|unable to update local ref|some local refs could not be updated'
  symptoms:
    - "error: cannot lock ref 'refs/remotes/origin/fix/login': 'refs/remotes/origin/fix' exists; cannot create 'refs/remotes/origin/fix/login'"
  near_misses:
    - "fatal: Unable to create '/srv/app/.git/index.lock': File exists."
  keywords: [git cannot lock ref, unable to update local ref]
  root_causes:
    - A branch was deleted on the remote, and a new one uses its name as a folder or differs only in letter case
  fixes:
    - step: Forget the branches that the remote no longer has; your own stay
      command: git fetch --all --prune

- id: starter-git-shallow
  title: The clone is shallow
  category: git
  severity: low
  pattern:
    - 'shallow update not allowed|No names found, cannot describe anything|No tags can describe|is shallow and may cause errors'
  symptoms:
    - '! [remote rejected] main -> main (shallow update not allowed)'
    - 'fatal: No names found, cannot describe anything.'
  near_misses:
    - 'fatal: refusing to merge unrelated histories'
  keywords: [shallow clone has no history, git describe fails in ci]
  root_causes:
    - It was cloned with --depth, as CI does, so older commits and tags are missing
    - For git describe, the repository may have no annotated tag; --tags takes plain ones too
  fixes:
    - step: Fetch the rest; in GitHub Actions, set fetch-depth to 0
      when: shallow
      command: git fetch --unshallow --tags
    - step: Fetch the tags. If the clone is shallow, add --unshallow; in GitHub Actions, set fetch-depth to 0
      when: '!shallow'
      command: git fetch --tags

- id: starter-git-push-checked-out
  title: The remote has that branch checked out
  category: git
  severity: low
  pattern:
    - 'refusing to update checked out branch|\(branch is currently checked out\)'
  symptoms:
    - '! [remote rejected] main -> main (branch is currently checked out)'
  near_misses:
    - "fatal: 'main' is already checked out at '/srv/app'"
  keywords: [push to a non-bare repository]
  root_causes:
    - The remote is a working copy, whose files would no longer match its branch
  fixes:
    - step: Push to another branch and merge it there, or make the remote a bare repository
    - step: For another branch
      command: git push <remote> HEAD:refs/heads/<new_branch>

- id: starter-git-clone-target
  title: The folder to clone into is not empty
  category: git
  severity: low
  pattern:
    - 'destination path ''[^'']+'' already exists and is not an empty directory'
  symptoms:
    - "fatal: destination path 'shop' already exists and is not an empty directory."
  near_misses:
    - 'error: remote origin already exists.'
  keywords: [git clone destination exists]
  values:
    - 'destination path ''(?P<path>[^'']+)'''
  root_causes:
    - It was cloned before
  fixes:
    - step: See whether it is the same repository
      command: git -C <path> remote -v
    - step: Update it, or clone under another name
      command: git -C <path> pull --ff-only

- id: starter-git-lfs-missing
  title: Git LFS is not installed, or its files were not fetched
  category: git
  severity: medium
  pattern:
    - 'git-lfs.{0,30}not found|''lfs'' is not a git command|smudge filter lfs failed|version https://git-lfs\.github\.com/spec|invalid load key, ''v'''
  symptoms:
    - "git: 'lfs' is not a git command. See 'git --help'."
    - "_pickle.UnpicklingError: invalid load key, 'v'."
  near_misses:
    - 'remote: error: GH001: Large files detected.'
  keywords: [git lfs pointer file, git-lfs not found]
  root_causes:
    - Without Git LFS, a large file is only a small text pointer
  fixes:
    - step: Install Git LFS
      command: sudo apt install git-lfs
    - step: Fetch the real files
      command: git lfs install && git lfs pull

- id: starter-gh-login
  title: The GitHub CLI is not logged in
  category: git
  severity: low
  pattern:
    - 'please run: +gh auth login|set the GH_TOKEN environment variable|not logged into any GitHub hosts'
  symptoms:
    - 'To get started with GitHub CLI, please run:  gh auth login'
  near_misses:
    - "fatal: Authentication failed for 'https://git.example.com/team/app.git/'"
  keywords: [gh not authenticated]
  root_causes:
    - It has no stored login, and GH_TOKEN is not set
  fixes:
    - step: Log in; in a workflow, give the step GH_TOKEN instead
      command: gh auth login
