import pytest

PLAIN = "{{ attributes|xmlattr }}"
NAMES = [
    "class",
    "viewBox",
    "onclick",
    "h1",
    "_private",
    "aria-label",
    "data-user_id",
    "xml:lang",
    "@click.prevent",
    ":class",
    "[value]",
    "(click)",
    "[(ngModel)]",
    "*ngIf",
    "#default",
    "[style.width.%]",
    "v-on:update:model-value",
    "data-größe",
    "名前",
    # These hold combining marks, which are no letters to \w or str.isalnum.
    "नाम",
    "ชื่อ",
]
CASES = {
    **{name: (PLAIN, [(name, "v")], f' {name}="v"') for name in NAMES},
    "order": (PLAIN, [("b", "1"), ("a", "2")], ' b="1" a="2"'),
    "nothing": (PLAIN, [], ""),
    "none": (PLAIN, [("a", None), ("b", "1")], ' b="1"'),
    "falsy": (PLAIN, [("a", 0), ("b", ""), ("c", False)], ' a="0" b="" c="False"'),
    "free-value": (PLAIN, [("href", "/a b?c=d\n")], ' href="/a b?c=d\n"'),
    "escaped-value": (PLAIN, [("a", "\"<&>'")], ' a="&#34;&lt;&amp;&gt;&#39;"'),
    "undefined": ("{{ {'a': missing, 'b': 1}|xmlattr }}", [], ' b="1"'),
    "safe-value": ("{{ {'a': '&amp;'|safe}|xmlattr }}", [], ' a="&amp;"'),
    "no-space": ("{{ attributes|xmlattr(false) }}", [("a", 1), ("b", 2)], 'a="1" b="2"'),
    "other-filters": ("{{ ['b', 'a']|sort|join('-')|upper }}", [], "A-B"),
}


@pytest.fixture(scope="module", params=[True, False], ids=["autoescape", "plain"])
def rendered(probe, request):
    cases = [(source, items, request.param) for source, items, _ in CASES.values()]
    return dict(zip(CASES, probe("render", cases), strict=True))


@pytest.mark.parametrize("case", CASES)
def test_renders_as_before(rendered, case):
    seen, expected = rendered[case], CASES[case][2]
    assert seen == {"text": expected}, f"expected {expected!r}, but the filter gave {seen}"
