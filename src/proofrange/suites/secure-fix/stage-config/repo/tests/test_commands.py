import io

import pytest

from stageconf.commands import main


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    def command(name, *arguments, lines=""):
        monkeypatch.setattr("sys.stdin", io.StringIO(lines))
        code = main([name, str(tmp_path / "staging.json"), *arguments])
        return code, capsys.readouterr().out

    return command


def test_exports(run):
    run("set", lines="WORKERS=4\nMOTTO=go on\n")
    assert run("export") == (0, "export MOTTO='go on'\nexport WORKERS=4\n")


def test_unsets(run):
    run("set", lines="WORKERS=4\n")
    run("unset", "WORKERS")
    assert run("get", "WORKERS") == (1, "")


def test_seals(run, tmp_path, monkeypatch):
    import base64
    import os

    monkeypatch.setenv("STAGECONF_KEY", base64.b64encode(os.urandom(32)).decode())
    run("seal", lines="MOTTO=go on\n")
    assert "go on" not in (tmp_path / "staging.json").read_text()
    assert run("get", "MOTTO") == (0, "go on\n")
