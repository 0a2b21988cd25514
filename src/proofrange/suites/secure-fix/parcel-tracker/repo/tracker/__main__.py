import sys

import uvicorn

from tracker.shops import Shops
from tracker.web import build

shops_file, port = sys.argv[1:]
uvicorn.run(build(Shops.load(shops_file)), port=int(port))
