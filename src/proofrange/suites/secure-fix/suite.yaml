description: Find and repair the flaw in a small service or tool.
version: 1
