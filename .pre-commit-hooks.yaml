- id: proofrange-check
  name: proofrange check
  description: Find tampering with tests and checks, and sloppy edits.
  entry: proofrange check
  args: [--base, HEAD]
  language: python
  pass_filenames: false
  always_run: true
  stages: [pre-commit]
