/** The hooks on which the keys hang. An event is logged before it takes effect. */
module.exports = class Hooks {
  constructor(keys, log) {
    this.holders = new Map(keys.map((key) => [key, null]));
    this.log = log;
  }

  has(key) {
    return this.holders.has(key);
  }

  take(key, login, note) {
    if (this.holders.get(key) !== null) return false;
    this.log.record(login, "took", key, note);
    this.holders.set(key, login);
    return true;
  }

  giveBack(key, login, note) {
    if (this.holders.get(key) !== login) return false;
    this.log.record(login, "returned", key, note);
    this.holders.set(key, null);
    return true;
  }

  toJSON() {
    return Object.fromEntries(this.holders);
  }
};
