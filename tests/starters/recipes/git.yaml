- starter: git-push-rejected
  tools: git
  given: cloned; teammate commit b.txt theirs; commit c.txt mine
  run: git push
  fix: [Replay]
  then: git push && git -C ~/origin show $BRANCH:b.txt $BRANCH:c.txt

- starter: git-push-rejected
  tools: git
  asked: true
  given: cloned; git commit -q --amend -m reworded
  run: git push
  fix: ['Or, only if']

- starter: git-protected-branch
  tools: git
  asked: true
  given: cloned; script ~/origin/hooks/pre-receive '#!/bin/sh\n! grep -q refs/heads/'$BRANCH; commit b.txt two
  run: git push
  knows: {new_branch: review}
  fix: [Push to a new]
  then: git ls-remote --exit-code $REMOTE review

- starter: git-no-upstream
  tools: git
  asked: true
  given: cloned; git switch -qc topic
  run: git push

- starter: git-no-upstream
  tools: git
  given: cloned; git switch -qc topic
  run: git push
  fix: [Or have]

- starter: git-no-upstream
  tools: git
  given: cloned; git branch --unset-upstream
  run: git pull
  fix: [Track]

- starter: git-refspec
  tools: git
  asked: true
  given: cloned; commit b.txt two
  run: git push $REMOTE master
  fix: [See what, Push the current]
  then: git -C ~/origin show $BRANCH:b.txt

- starter: git-repository-not-found
  tools: git
  given: repo; git init -q --bare ~/origin
  run: git push origin $BRANCH
  knows: {address: ~/origin}
  fix: [Check, Add the remote]

- starter: git-divergent
  tools: git
  given: cloned; teammate commit b.txt theirs; commit c.txt mine
  run: git pull
  fix: [See what, Rebase]

- starter: git-unrelated-histories
  tools: git
  given: repo; git switch -q --orphan other; commit b.txt two
  run: git merge $BRANCH
  fix: [Check, If the two]

- starter: git-upstream-name
  tools: git
  given: cloned; git switch -qc topic $REMOTE/$BRANCH
  run: git push

- starter: git-remote-exists
  tools: git
  given: cloned; git init -q --bare ~/new
  run: git remote add $REMOTE $HOME/new
  fix: [See where, Point it]
  then: git remote get-url $REMOTE | grep /new

- starter: git-tag-moved
  tools: git
  asked: true
  given: cloned; git tag v1; git push -q $REMOTE v1; commit b.txt two; git tag -f v1
  run: git fetch --tags
  fix: [Compare, Take]

- starter: git-stale-ref
  tools: git
  given: cloned; git push -q $REMOTE $BRANCH:fix; git -C ~/origin branch -m fix fix/login
  run: git fetch
  fix: [Forget]

- starter: git-shallow
  tools: git
  given: cloned; git tag -am one v1; commit b.txt two; git push -q --follow-tags; git clone -q --depth 1 file://$HOME/origin ci; cd ci
  run: git describe
  fix: [Fetch the rest]

- starter: git-push-checked-out
  tools: git
  asked: true
  given: repo; git clone -q . ~/copy; cd ~/copy; commit b.txt two
  run: git push
  knows: {new_branch: incoming}
  fix: [For another]
  then: git ls-remote --exit-code origin incoming

- starter: git-clone-target
  tools: git
  given: cloned; git clone -q ~/origin shop; teammate commit b.txt two
  run: git clone $HOME/origin shop
  fix: [See whether, Update it]
  then: test -f shop/b.txt

- starter: git-not-a-repository
  tools: git
  run: git status
  fix: [Look for, If the project]

- starter: git-merge-conflict
  tools: git
  given: clashing
  run: git merge topic
  fix:
    - List
    - Edit each: put a.txt both
    - Finish the merge

- starter: git-merge-conflict
  tools: git
  given: clashing
  run: git rebase topic
  fix:
    - List
    - Edit each: put a.txt both
    - Continue the rebase

- starter: git-merge-conflict
  tools: git
  given: clashing
  run: git cherry-pick topic
  fix:
    - Edit each: put a.txt both
    - Continue the cherry-pick
  then: git show HEAD:a.txt | grep both

- starter: git-local-changes
  tools: git
  given: clashing; put a.txt unsaved
  run: git switch topic
  fix: [See what, Commit it]

- starter: git-local-changes
  tools: git
  given: cloned; teammate commit b.txt theirs; put b.txt mine
  run: git pull
  fix: [Move the untracked]

- starter: git-index-lock
  tools: git
  asked: true
  given: repo; touch .git/index.lock b.txt
  run: git add b.txt
  fix: [Look for!, Only if]

- starter: git-dubious-ownership
  tools: git
  given: repo; export GIT_TEST_ASSUME_DIFFERENT_OWNER=1
  run: git status
  fix: [Compare, If you trust]

- starter: git-identity
  tools: git
  given: repo; rm ~/.gitconfig; git config user.useConfigOnly true
  run: git commit --allow-empty -m two
  knows: {name: Dev, email: dev@example.com}
  fix: [Set them]

- starter: git-unknown-revision
  tools: git
  given: cloned; git -C ~/origin branch topic
  run: git checkout topic
  fix: [Fetch]

- starter: git-detached-head
  tools: git
  given: cloned; git switch -q --detach; git config push.default current
  run: git push
  knows: {new_branch: topic}
  fix: [See where, Keep]

- starter: git-signing
  tools: git gpg
  given: repo; git config commit.gpgsign true; clean_up() { gpgconf --kill all; }
  run: git commit --allow-empty -m two
  fix: [Compare, If this repository]

- starter: git-corrupt
  tools: git
  given: repo; put .git/index damaged
  run: git status
  fix: [Set the index]

- starter: git-rebase-in-progress
  tools: git
  given: clashing; git rebase topic || true
  run: git rebase topic
  fix:
    - See where
    - Resolve: put a.txt both; git add a.txt

- starter: git-empty-pick
  tools: git
  given: repo; git switch -qc topic; commit a.txt two; git switch -q $BRANCH; commit b.txt x; commit a.txt two
  run: git cherry-pick topic
  fix: [Go on]
  then: test ! -e .git/CHERRY_PICK_HEAD

- starter: git-merge-parent
  tools: git
  given: repo; git switch -qc topic; commit b.txt two; git switch -q $BRANCH; git merge -q --no-ff --no-edit topic
  run: git revert HEAD
  fix: [Compare]
  then: test ! -e b.txt

- starter: git-branch-exists
  tools: git
  given: clashing
  run: git switch -c topic
  fix: [Switch]
  then: grep theirs a.txt

- starter: git-branch-unmerged
  tools: git
  asked: true
  given: clashing
  run: git branch -d topic
  fix: [List, Only if]
  then: '! git rev-parse --verify topic'

- starter: git-worktree-busy
  tools: git
  given: clashing; git worktree add -q ~/second topic
  run: git switch topic
  knows: {new_branch: topic-2}
  fix: [See which, Or start]
  then: grep theirs a.txt

- starter: git-ignored-path
  tools: git
  given: repo; put .gitignore '*.jar'; touch 'my tool.jar'
  run: git add 'my tool.jar'
  fix: [See which, If it does]

- starter: git-nothing-staged
  tools: git
  given: repo; put a.txt two
  run: git commit -m two
  knows: {files: a.txt}
  fix: [See what, Stage]

- starter: git-editor
  tools: git
  given: repo; export TERM=dumb
  run: git commit --amend
  fix: [Give]

- starter: pre-commit-modified
  tools: pre-commit git
  given: "repo; put .pre-commit-config.yaml 'repos: [{repo: local, hooks: [{id: up, name: up, language: system, entry: perl -pi -e s/two/TWO/, files: txt}]}]'; git add .; pre-commit install; put a.txt two; git add a.txt"
  run: git commit -m two
  knows: {files: a.txt}
  fix: [Read, Stage]

- starter: go-vcs
  tools: go git
  given: gomod; repo; put .git/index damaged
  run: go build .
  fix: [Mend]
