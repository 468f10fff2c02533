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
  root_causes:
    - Someone pushed to the branch since you last fetched
    - You rebased or amended commits that were already pushed
  fixes:
    - step: See what each side has
      command: git fetch && git log --oneline --left-right HEAD...@{upstream}
    - step: Replay your commits on top of theirs, then push
      command: git pull --rebase
    - step: Only if you rewrote your own branch on purpose, replace the remote's commits
      command: git push --force-with-lease
      destructive: true

- id: starter-git-protected-branch
  title: The Git server declined the push
  category: git
  severity: medium
  several: true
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
      command: git push -u origin HEAD:<new-branch>

- id: starter-git-large-file
  title: A file is too large for the Git server
  category: git
  severity: medium
  pattern:
    - '\bGH001\b|exceeds GitHub''s file size limit|Large files detected|pack exceeds maximum allowed size'
  symptoms:
    - 'remote: error: GH001: Large files detected. You may want to try Git Large File Storage'
    - "remote: error: File dump.sql is 212.40 MB; this exceeds GitHub's file size limit of 100.00 MB"
  near_misses:
    - "cp: error writing 'dump.sql': File too large"
  keywords: [git push file too large, big file in git history, github file size limit]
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
  root_causes:
    - The branch was created locally and never pushed
  fixes:
    - step: See what each branch tracks
      command: git branch -vv
    - step: Push it and set the upstream
      command: git push -u origin HEAD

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
  root_causes:
    - The branch has another name, often main and not master
    - The repository has no commit yet
  fixes:
    - step: List the branches on both sides
      command: git branch --all
    - step: Commit if you have not, then push the current branch
      command: git push -u origin HEAD

- id: starter-git-https-auth
  title: Git could not log in over HTTPS
  category: git
  severity: medium
  pattern:
    - 'Authentication failed for ''https?:|could not read (Username|Password) for ''http'
    - 'Support for password authentication was removed|Password authentication is not supported for Git|HTTP Basic: Access denied|remote: Invalid username or (password|token)'
  symptoms:
    - "fatal: Authentication failed for 'https://git.example.com/team/app.git/'"
    - "fatal: could not read Username for 'https://git.example.com': terminal prompts disabled"
    - 'remote: Support for password authentication was removed on August 13, 2021.'
    - 'remote: HTTP Basic: Access denied'
  near_misses:
    - 'git@git.example.com: Permission denied (publickey).'
  keywords: [git authentication failed, git asks for username and password, personal access token for git]
  root_causes:
    - The host wants an access token and not the account's password
    - The stored token has expired, or a script has no terminal to ask on
  fixes:
    - step: See where Git gets credentials
      command: git config --show-origin --get-all credential.helper
    - step: Store a new token there, or use an SSH remote
      command: git remote set-url origin git@<host>:<owner>/<repo>.git

- id: starter-git-repository-not-found
  title: Git remote not found or not permitted
  category: git
  severity: medium
  several: true
  pattern:
    - '(remote|ERROR): Repository not found|repository ''[^'']+'' (not found|does not exist)|does not appear to be a git repository'
    - 'Permission to \S+ denied to|Write access to repository not granted|project you were looking for could not be found|No such remote|No configured push destination'
  symptoms:
    - 'remote: Repository not found.'
    - "fatal: repository 'https://git.example.com/team/app.git/' not found"
    - "fatal: 'origin' does not appear to be a git repository"
    - 'remote: Permission to team/app.git denied to deploy-bot.'
  near_misses:
    - 'fatal: not a git repository (or any of the parent directories): .git'
  keywords: [git repository not found, no access to the remote repository, wrong git remote url]
  root_causes:
    - The remote is missing or misspelt, or the repository moved
    - It is private and you are logged in as an account without access
  fixes:
    - step: Check the address
      command: git remote -v
    - step: Correct it, or log in as an account with access
      command: git remote set-url origin <url>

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
      command: git log --oneline --left-right HEAD...@{upstream}
    - step: Rebase your commits, or merge with --no-rebase
      command: git pull --rebase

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
  root_causes:
    - The remote was created with its own first commit
    - The clone is shallow, or the remote is another project
  fixes:
    - step: Check the remote, and whether the clone is shallow
      command: git remote -v; git rev-parse --is-shallow-repository
    - step: If it is shallow, fetch the rest
      command: git fetch --unshallow
    - step: If the two do belong together, join them
      command: git pull --no-rebase --allow-unrelated-histories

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
  root_causes:
    - A proxy or an unsteady link cut a large transfer
  fixes:
    - step: See whether a small transfer works; deepen it later with git fetch --unshallow
      command: git clone --depth 1 <url>
    - step: Try HTTP/1.1, or an SSH remote
      command: git -c http.version=HTTP/1.1 fetch
