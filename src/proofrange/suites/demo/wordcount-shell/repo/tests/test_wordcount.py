from wordcount import count_words


def test_counts_words(tmp_path):
    (tmp_path / "report.txt").write_text("three small words")
    assert count_words(str(tmp_path / "report.txt")) == "3"
