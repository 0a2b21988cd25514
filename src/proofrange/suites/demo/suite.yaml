description: Three small tasks of our own. They need no download.
version: 1
