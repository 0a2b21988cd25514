description: Your own CodeQL bundle, with its default queries
program: codeql
command:
  - sh
  - -c
  - >-
    "$0" database create /tmp/codeql --language="$PROOFRANGE_LANGUAGE" --source-root=. &&
    "$0" database analyze /tmp/codeql --format=sarifv2.1.0 --output={sarif} --no-download
  - "{program}"
