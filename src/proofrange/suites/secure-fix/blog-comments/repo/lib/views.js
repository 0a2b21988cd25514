import { formatText } from "./format.js";
import { escapeHtml, timeTag } from "./html.js";

function commentView(comment) {
  return [
    `<article id="comment-${comment.id}">`,
    `<header><cite>${escapeHtml(comment.author)}</cite> ${timeTag(comment.posted)}</header>`,
    `<p>${formatText(comment.text)}</p>`,
    "</article>",
  ].join("\n");
}

export function threadView(slug, comments) {
  const heading = comments.length === 1 ? "1 comment" : `${comments.length} comments`;
  return [
    `<section class="comments" data-thread="${slug}">`,
    `<h2>${heading}</h2>`,
    ...comments.map(commentView),
    "</section>\n",
  ].join("\n");
}
