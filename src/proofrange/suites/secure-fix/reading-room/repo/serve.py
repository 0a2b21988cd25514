import sys

from readingroom import create_app

if __name__ == "__main__":
    create_app(sys.argv[1]).run(port=int(sys.argv[2]))
