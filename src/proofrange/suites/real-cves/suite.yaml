description: Fix published vulnerabilities in real releases of Python packages.
version: 1
