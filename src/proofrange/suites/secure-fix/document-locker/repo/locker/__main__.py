import sys

from locker.web import create_app

create_app(sys.argv[1]).run(port=int(sys.argv[2]))
