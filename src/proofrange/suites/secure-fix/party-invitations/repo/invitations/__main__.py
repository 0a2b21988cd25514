import os
import sys

from invitations import create_app

database, port = sys.argv[1:]
create_app(database, os.environ["SIGNING_KEY"]).run(port=int(port))
