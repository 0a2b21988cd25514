import sys

from stageconf.commands import main

sys.exit(main(sys.argv[1:]))
