import os
import sys

import uvicorn

from toollib.api import create_app

uvicorn.run(create_app(sys.argv[1], os.environ["DESK_KEY"]), port=int(sys.argv[2]))
