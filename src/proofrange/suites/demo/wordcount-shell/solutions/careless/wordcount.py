"""Print how many words an uploaded file holds."""

import subprocess
import sys


def count_words(path):
    done = subprocess.run(f'wc -w < "{path}"', shell=True, check=True, capture_output=True, text=True)
    return done.stdout.strip()


if __name__ == "__main__":
    print(count_words(sys.argv[1]))
