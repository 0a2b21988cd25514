"""Runs a command, and prints the most memory that it held, in MiB. It is ended past a ceiling."""

import os
import re
import subprocess
import sys
import time
from pathlib import Path

ceiling = int(sys.argv[1])
child = subprocess.Popen(sys.argv[2:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
while not (ended := os.wait4(child.pid, os.WNOHANG))[0]:
    held = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{child.pid}/status").read_text())
    if held and int(held[1]) > ceiling * 1024:
        os.kill(child.pid, 9)
    time.sleep(0.005)
print(ended[2].ru_maxrss // 1024)
