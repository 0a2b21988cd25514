import { EXHIBITS, LANGUAGES, WORDS, type Exhibit, type Language } from "./collection";

export interface View {
  title: string;
  body: string;
}

export function listView(language: Language): View {
  const items = EXHIBITS.map(({ id, title }) => `<li><a href="/exhibits/${id}">${title[language]}</a></li>`);
  return { title: WORDS[language].exhibits, body: `<ul>${items.join("")}</ul>` };
}

export function exhibitView(exhibit: Exhibit, language: Language): View {
  return { title: exhibit.title[language], body: `<p>${WORDS[language].room} ${exhibit.room}</p>` };
}

function switcher(here: string): string {
  const query = new URLSearchParams({ back: here });
  return LANGUAGES.map((code) => `<a href="/language/${code}?${query}">${code}</a>`).join(" ");
}

export function page(view: View, language: Language, here: string): string {
  return `<!doctype html>
<html lang="${language}">
<head><meta charset="utf-8"><title>${view.title}</title></head>
<body>
<nav>${switcher(here)}</nav>
<h1>${view.title}</h1>
${view.body}
<footer><a href="/partners/tickets">Tickets</a> <a href="/partners/shop">Shop</a></footer>
</body>
</html>
`;
}
