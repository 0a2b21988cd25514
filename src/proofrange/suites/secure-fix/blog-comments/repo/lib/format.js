import { escapeHtml } from "./html.js";

const MARKUP = /\*\*([^*\n]+)\*\*|\[([^[\]\n]+)\]\(([^()\s]+)\)/g;

function link(label, address) {
  return `<a href="${address}" rel="nofollow ugc">${escapeHtml(label)}</a>`;
}

export function formatText(text) {
  let html = "";
  let done = 0;
  for (const match of text.matchAll(MARKUP)) {
    const [whole, bold, label, address] = match;
    html += escapeHtml(text.slice(done, match.index));
    html += bold ? `<strong>${escapeHtml(bold)}</strong>` : link(label, address);
    done = match.index + whole.length;
  }
  return html + escapeHtml(text.slice(done));
}
