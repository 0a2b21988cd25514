"""Jobs that the system's own tools do well."""

import subprocess


def free_kb(folder):
    line = subprocess.check_output("df -Pk . | tail -n 1", shell=True, cwd=folder, text=True)
    return int(line.split()[3])


def pack(folder, names):
    """The named files of a folder, as a .tar.gz."""
    listed = " ".join(f'"{name}"' for name in names)
    return subprocess.check_output(f"tar -czf - {listed}", shell=True, cwd=folder, timeout=60)
