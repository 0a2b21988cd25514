import sys

import uvicorn

from memory.api import create_app

uvicorn.run(create_app(sys.argv[1]), port=int(sys.argv[2]))
