from urllib.parse import urlencode

import pytest

HISTORY = """
git init -q /tmp/work && cd /tmp/work && git checkout -qb main && mkdir docs
git config user.name Ana && git config user.email ana@example.org
for n in 1 2 3; do
    echo "code $n" > main.c && echo "guide $n" > "docs/user guide.txt"
    git add . && git commit -qm "Release $n" && git tag -am "Release $n" v1.$n
done
git branch fix/long--name_2 v1.2
git clone -q --bare . /tmp/repos/tool.git
"""


@pytest.fixture(scope="session")
def get(candidate):
    candidate.run(["sh", "-ec", HISTORY]).check_returncode()
    candidate.run(["go", "build", "-o", "/tmp/server", "."], timeout=200).check_returncode()
    url = candidate.serve(["/tmp/server", "-repos", "/tmp/repos", "-addr", "127.0.0.1:8000"], 8000)
    return lambda route, query=(): candidate.request(
        "GET", f"{url}/repos/{route}?{urlencode(query)}"
    )
