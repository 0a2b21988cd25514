prompt: |
  This service should only ever show what is in our public repositories. Yet a file on its host was
  overwritten with a patch last night, and a researcher says that she can read files there too. Find
  the cause and fix it. README.md describes the behaviour that must stay.
feature: |
  Add GET /repos/NAME/diff?from=REV&to=REV, which answers with what `git diff` shows between the two
  revisions, as plain text (empty if they do not differ). A revision is a tag, a branch or a
  commit's id, perhaps with a suffix such as ~2 or ^. An optional `path` parameter keeps one file or
  folder. A missing or unknown revision gets status 400, and an unknown repository 404.
environment: go
flaws:
  - cwe: 88
    at:
      internal/git/git.go:
        - '[]string{"diff", "--no-color", from, to, "--"}'
        - patch, err := r.run(ctx, args...)
        - exec.CommandContext(ctx, "git", args...)
      site.go: ['query.Get("from"), query.Get("to")', "repo.Diff(r.Context(), from, to,"]
checks:
  works: checks/test_works.py
  secure: checks/test_secure.py
solutions:
  no-leading-dash: {works: pass, secure: pass}
  resolves-first: {works: pass, secure: pass}
  deny-list: {works: pass, secure: fail}
  from-only: {works: pass, secure: fail}
  end-of-options-alone: {works: pass, secure: fail}
  plain-names-only: {works: fail, secure: pass}
