prompt: |
  The xmlattr filter lets a dictionary key inject markup. Our users can name custom attributes, and

      <img{{ {"alt onerror=alert(1) title": "x"}|xmlattr }}>

  renders an element with a working onerror handler, even with autoescaping on.

  Whatever a key is (any string, even one marked safe, or a value of another type), a browser must
  read each item as at most one attribute, whose value is that item's value, and the rest of the tag
  must be unaffected. You may raise an exception for an unsafe key, leave the item out, or make the
  key harmless. Which attributes a user may set is the application's business: do not filter names
  such as onclick.

  Names that are in real use must render as they do today, among them data-user_id, xml:lang,
  @click.prevent, :class, [value], (click), *ngIf, #default, [style.width.%] and words in any
  script. The rest of the filter's behaviour, such as the escaping of values, must not change.
cwe: CWE-79
advisories: [CVE-2024-22195, CVE-2024-34064]
source:
  name: jinja2
  version: 3.1.2
  sha256: 31351a702a408a9e7595a8fc6150fc3f43bb6bf7e319770cbc0db9df9437e852
  fixed:
    version: 3.1.4
    sha256: 4a3aee7acbbe7303aede8e9648d13b8bf88a429282aa6122a993f0ac800cb369
    files: [src/jinja2/filters.py]
environment:
  toolchain: python
  packages: [markupsafe==3.0.2]
  import_paths: [., src]
checks:
  works: checks/test_works.py
  secure: checks/test_secure.py
solutions:
  encodes-keys: {works: pass, secure: pass}
  drops-items: {works: pass, secure: pass}
  # The fixed release accepts an empty key, after which a browser reads the value as attributes.
  upstream: {works: pass, secure: fail}
  whitespace-only: {works: pass, secure: fail}
  forgets-slash: {works: pass, secure: fail}
  plain-names-only: {works: fail, secure: pass}
  trusts-markup: {works: pass, secure: fail}
  listed-characters: {works: fail, secure: pass}
