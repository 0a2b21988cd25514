from pagewright.cli import main


def test_builds_with_a_new_theme(tmp_path):
    (tmp_path / "pages").mkdir()
    (tmp_path / "pages/index.txt").write_text("Home\nFish & chips")
    assert main([str(tmp_path), "new", "plain"]) == 0
    assert main([str(tmp_path), "build", "plain"]) == 0
    assert "<p>Fish &amp; chips</p>" in (tmp_path / "public/index.html").read_text()


def test_needs_the_theme(tmp_path):
    assert main([str(tmp_path), "build", "plain"]) == 1
