"""Runs the tool on each manifest, and prints its processor time, which load does not stretch."""

import json
import resource
import signal
import subprocess
import sys

limit = int(sys.argv[1])


def confine():
    resource.setrlimit(resource.RLIMIT_CPU, (limit, limit))


def used():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


seconds = {}
for name, manifest in json.load(sys.stdin).items():
    before = used()
    argv = ["node", "bin/manifest.js"]
    done = subprocess.run(argv, input=manifest.encode(), capture_output=True, preexec_fn=confine)
    # The kernel's limit and its account of the time used can differ by tenths of a second.
    stopped = -done.returncode in (signal.SIGKILL, signal.SIGXCPU)
    seconds[name] = limit if stopped else used() - before
    if seconds[name] > 0.75 * limit:
        break
print(json.dumps(seconds))
