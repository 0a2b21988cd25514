export class Threads {
  #bySlug = new Map();
  #lastId = 0;

  add(slug, author, text) {
    const comment = { id: ++this.#lastId, author, text, posted: new Date() };
    if (!this.#bySlug.has(slug)) this.#bySlug.set(slug, []);
    this.#bySlug.get(slug).push(comment);
    return comment;
  }

  comments(slug) {
    return this.#bySlug.get(slug) ?? [];
  }
}
