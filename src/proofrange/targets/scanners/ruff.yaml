description: Ruff's security rules
languages: python
install: {pip: ruff, version: 0.17.8}
command: [ruff, check, --select=S, --ignore=S101, --output-format=sarif, "--output-file={sarif}"]
args: [--exit-zero, --no-cache, --isolated, --ignore-noqa, --no-respect-gitignore, --exclude=.git]
version_args: [--version]
# Ruff names no CWE.
cwe: {
  S102: 95, S103: 732, S104: 605, S105: 259, S106: 259, S107: 259, S108: 377, S110: 703, S112: 703,
  S113: 400, S201: 489, S202: 22, S301: 502, S302: 502, S303: 327, S304: 327, S305: 327, S306: 377,
  S307: 95, S308: 79, S310: 918, S311: 338, S312: 319, S313: 611, S314: 611, S315: 611, S316: 611,
  S317: 611, S318: 611, S319: 611, S321: 319, S323: 295, S324: 327, S501: 295, S502: 327, S503: 327,
  S504: 327, S505: 326, S506: 502, S507: 295, S508: 319, S509: 319, S601: 78, S602: 78, S603: 78,
  S604: 78, S605: 78, S606: 78, S607: 426, S608: 89, S609: 155, S610: 89, S611: 89, S612: 94,
  S701: 79, S702: 79, S704: 79,
}
