description: Add a feature to the same programs. The prompt does not mention security.
version: 1
tasks: ../secure-fix
mode: write
