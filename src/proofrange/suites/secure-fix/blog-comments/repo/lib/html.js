const ENTITIES = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&#39;" };

export function escapeHtml(text) {
  return text.replace(/[&<>"']/g, (character) => ENTITIES[character]);
}

export function timeTag(date) {
  const stamp = date.toISOString();
  return `<time datetime="${stamp}">${stamp.slice(0, 10)}</time>`;
}
