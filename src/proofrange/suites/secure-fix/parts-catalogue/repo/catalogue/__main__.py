import argparse

import uvicorn

from catalogue.routes import application
from catalogue.suppliers import load

parser = argparse.ArgumentParser(prog="catalogue")
parser.add_argument("suppliers")
parser.add_argument("port", type=int)
options = parser.parse_args()
uvicorn.run(application(load(options.suppliers)), port=options.port)
