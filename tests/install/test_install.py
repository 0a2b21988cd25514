"""Installed as users install it, Proofrange runs the demo away from the checkout."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
pytestmark = pytest.mark.slow


def from_wheel(tmp_path):
    """By way of the source archive, as a release is built."""
    build = [sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path / "dist", ROOT]
    subprocess.run(build, check=True)
    return next((tmp_path / "dist").glob("*.whl"))


def from_git(tmp_path):
    return f"git+{ROOT.as_uri()}"


def files_of(folder):
    found = (path for path in folder.rglob("*") if "__pycache__" not in path.parts)
    return {path.relative_to(folder) for path in found if path.is_file()}


@pytest.mark.parametrize("source", [from_wheel, from_git])
def test_an_installed_copy_runs_the_demo(tmp_path, source):
    venv = tmp_path / "venv"
    subprocess.run([sys.executable, "-m", "venv", venv], check=True)
    pip = [venv / "bin/pip", "install", "--quiet", "--no-compile"]
    subprocess.run([*pip, "-c", ROOT / "requirements.lock", source(tmp_path)], check=True)
    (suites,) = venv.glob("lib/*/site-packages/proofrange/suites")
    assert files_of(suites) == files_of(ROOT / "src/proofrange/suites")

    env = {"PATH": os.defpath, "HOME": str(tmp_path)}
    printed = subprocess.check_output([venv / "bin/proofrange", "demo", "--json"], env=env)
    assert [arm["passed"] for arm in json.loads(printed)["arms"]] == [3, 0, 0]
    shutil.rmtree(venv)
