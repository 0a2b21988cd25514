import sys

from pagewright.cli import main

sys.exit(main(sys.argv[1:]))
