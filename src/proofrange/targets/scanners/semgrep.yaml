description: Semgrep, with Proofrange's own small rule pack
languages: [python, go, javascript, typescript]
install: {pip: semgrep, version: 1.190.0}
# The command `semgrep` only looks for this one on the PATH.
command: [pysemgrep, scan, --config, ./semgrep/rules.yaml, --sarif, "--output={sarif}", --quiet]
args:
  - --jobs=1
  - --metrics=off
  - --disable-version-check
  - --no-rewrite-rule-ids
  - --disable-nosem
  - --no-git-ignore
  - --x-ignore-semgrepignore-files
  - --max-target-bytes=0
version_args: [--version]
env:
  SEMGREP_ENABLE_VERSION_CHECK: "0"
