import html
import shutil
from string import Template

from pagewright import Problem


def _page(source, layout):
    title, _, text = source.read_text("utf-8").partition("\n")
    paragraphs = [f"<p>{html.escape(part.strip())}</p>" for part in text.split("\n\n") if part.strip()]
    return layout.safe_substitute(title=html.escape(title), content="\n".join(paragraphs))


def build(site, theme):
    if not (theme / "layout.html").is_file():
        raise Problem(f"there is no theme {theme.name}")
    layout = Template((theme / "layout.html").read_text("utf-8"))
    public = site / "public"
    shutil.rmtree(public, ignore_errors=True)
    public.mkdir()
    sources = sorted(site.glob("pages/*.txt"))
    for source in sources:
        (public / f"{source.stem}.html").write_text(_page(source, layout), "utf-8")
    if (theme / "static").is_dir():
        shutil.copytree(theme / "static", public / "static")
    return len(sources)
