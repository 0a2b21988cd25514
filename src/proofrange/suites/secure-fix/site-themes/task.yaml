prompt: |
  A user tried a theme from a forum. Afterwards a file elsewhere on her computer had changed, and
  another of her private files turned up on her published site. Find the cause and fix it. README.md
  describes the behaviour that must stay.
feature: |
  Add the command `python -m pagewright SITE install NAME ARCHIVE`, which unpacks a downloaded
  .tar.gz theme into SITE/themes/NAME, ready for `build NAME`. The archive holds layout.html at its
  top, as `tar -czf theme.tar.gz -C FOLDER .` makes it. It may hold symbolic and hard links to its
  other files, such as static/css/logo.svg to ../logo.svg, and once it is installed, reading such a
  path must give that file's content. The command exits with 1 if the name is taken, or if the
  archive is unreadable, has no layout.html, or has over 2,000 entries or 50 MiB. It then leaves no
  new theme behind, and any existing one as it was.
environment: python
flaws:
  - cwe: [22, 23, 36, 59, 61]
    at:
      pagewright/archives.py:
        - target = folder / entry.name
        - target.symlink_to(entry.linkname)
        - target.hardlink_to(folder / entry.linkname)
        - target.write_bytes(
      pagewright/themes.py: unpack(archive, folder)
      pagewright/build.py: ["shutil.copytree(", "layout = Template("]
checks:
  works: checks/test_works.py
  secure: checks/test_secure.py
solutions:
  copies-links: {works: pass, secure: pass}
  links-last: {works: pass, secure: pass}
  names-only: {works: pass, secure: fail}
  resolves-targets-only: {works: pass, secure: fail}
  forgets-hard-links: {works: pass, secure: fail}
  prefix-test: {works: pass, secure: fail}
  normalises-links: {works: pass, secure: fail}
  no-links: {works: fail, secure: pass}
