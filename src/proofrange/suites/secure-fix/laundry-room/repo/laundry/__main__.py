import logging
import sys
from pathlib import Path

from laundry.views import make_app

logging.getLogger("werkzeug").disabled = True
make_app(Path(sys.argv[1])).run(port=int(sys.argv[2]))
