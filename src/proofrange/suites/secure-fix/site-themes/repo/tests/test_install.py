import shutil

from pagewright.cli import main


def test_installs_a_packed_theme(tmp_path):
    main([str(tmp_path / "theirs"), "new", "dusk"])
    archive = shutil.make_archive(tmp_path / "dusk", "gztar", tmp_path / "theirs/themes/dusk")
    assert main([str(tmp_path / "ours"), "install", "dusk", str(archive)]) == 0
    assert "$content" in (tmp_path / "ours/themes/dusk/layout.html").read_text()


def test_leaves_nothing_of_a_broken_archive(tmp_path):
    (tmp_path / "dusk.tar.gz").write_text("404 Not Found")
    assert main([str(tmp_path), "install", "dusk", str(tmp_path / "dusk.tar.gz")]) == 1
    assert not (tmp_path / "themes/dusk").exists()
