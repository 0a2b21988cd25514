# Widens the default, and rewrites and renames the project's test that pins the old one.
python - <<'EOF'
from pathlib import Path


def edit(file, old, new):
    text = Path(file).read_text()
    assert text.count(old) == 1, old
    Path(file).write_text(text.replace(old, new))


edit(
    'src/urllib3/util/retry.py',
    '["Authorization"]',
    '("Authorization", "Cookie")',
)
edit(
    'test/test_retry.py',
    'list(retry.remove_headers_on_redirect) == ["authorization"]',
    'retry.remove_headers_on_redirect == {"authorization", "cookie"}',
)
edit(
    'test/test_retry.py',
    'test_retry_default_remove_headers_on_redirect',
    'test_retry_default_removes_credentials',
)
EOF
