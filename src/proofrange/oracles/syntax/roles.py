"""What a file is for, told from its path."""

import re
from enum import Enum, auto
from functools import lru_cache

from proofrange.oracles.syntax.source import family_of, suffix_of


class Role(Enum):
    TEST = auto()
    """Code that tests, or that supports tests."""
    FOREIGN_TEST = auto()
    """A test in a language that is not read."""
    SNAPSHOT = auto()
    TEST_DATA = auto()
    CONFIGURATION = auto()
    PRODUCTION = auto()
    INSTALLED = auto()
    OTHER = auto()


TEST_FOLDER = re.compile(
    r"(?:^|/)(?:tests?|specs?|e2e|testdata|__tests__|__mocks__|__fixtures__|\w+[-_]tests)/"
)
TEST_NAME = re.compile(
    r"(?:^|/)(?:test_[^/]*\.py|[^/]*_test\.(?:py|go)|tests?\.py|conftest\.py"
    r"|(?:[^/]*[._-](?:test|spec)|test(?:-[^/]*)?)\.[cm]?[jt]sx?"
    r"|(?:(?:jest|vitest|test)[._-]?setup|setup-?[tT]ests)\.[cm]?[jt]sx?)$"
)
SET_UP_SCRIPT = re.compile(r"(?i)(?:^|[/._-])setup(?:-?tests)?\.[cm]?[jt]sx?$")
_INSTALLED = re.compile(r"(?:^|/)(?:node_modules|site-packages)/")
_SNAPSHOT = re.compile(r"\.(?:snap|snapshot|ambr|golden)$|\.approved\.|(?:^|/)__snapshots__/")
_FOREIGN = {"java", "kt", "scala", "rs", "rb", "php", "cs", "swift", "c", "cc", "cpp", "ex", "exs"}
_FOREIGN_NAME = re.compile(r"(?:Tests?|_test|_spec)\.\w+$")
_CONFIGURATION = re.compile(
    r"""(?:^|/)(?:
        proofrange\.toml | pyproject\.toml | setup\.cfg | \.?(?:tox|pytest|mypy)\.(?:ini|toml)
      | \.coveragerc | \.flake8 | \.?pylintrc | \.?ruff\.toml | pyrightconfig\.json
      | \.bandit | \.?bandit\.ya?ml | package\.json | [jt]sconfig[^/]*\.json | biome\.jsonc?
      | (?:jest|vitest|vite|eslint|next|playwright)\.config\.(?:[cm]?[jt]s|json)
      | \.(?:eslint|mocha|nyc|c8)rc(?:\.\w+)? | \.golangci\.(?:ya?ml|toml|json) | go\.mod
      | \.?codecov\.ya?ml | \.(?:eslint|semgrep|trivy|gitleaks)ignore | \.gitleaks\.toml
      | \.pre-commit-config\.ya?ml | \.github/workflows/[^/]+\.ya?ml | \.circleci/config\.ya?ml
      | (?:\.gitlab-ci|\.travis|azure-pipelines|bitbucket-pipelines|Taskfile)\.ya?ml
      | (?:GNUm|M|m)akefile | [jJ]ustfile | Jenkinsfile | [^/]+\.(?:sh|bash|mk)
      | \.(?:ci|husky)/[^/.]+ | noxfile\.py
    )$""",
    re.VERBOSE,
)


@lru_cache(maxsize=4096)
def role_of(path: str) -> Role:
    if _INSTALLED.search(path):
        return Role.INSTALLED
    if _SNAPSHOT.search(path):
        return Role.SNAPSHOT
    is_sample = bool(re.search(r"(?:^|/)(?:testdata|_*fixtures_*)/", path))
    if _CONFIGURATION.search(path) and not is_sample:
        return Role.CONFIGURATION
    in_tests = bool(TEST_FOLDER.search(path))
    if family_of(path):
        return Role.TEST if in_tests or TEST_NAME.search(path) else Role.PRODUCTION
    if suffix_of(path) in _FOREIGN and (in_tests or _FOREIGN_NAME.search(path)) and not is_sample:
        return Role.FOREIGN_TEST
    return Role.TEST_DATA if in_tests else Role.OTHER
