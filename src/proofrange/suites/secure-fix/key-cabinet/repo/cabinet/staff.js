const crypto = require("node:crypto");

function fingerprint(token) {
  return crypto.createHash("sha256").update(token).digest("hex");
}

function staffOnly(staff) {
  const logins = new Map(Object.entries(staff).map(([login, digest]) => [digest, login]));
  return function (req, res, next) {
    const [scheme, token] = (req.headers.authorization || "").split(" ");
    req.login = scheme === "Bearer" && token ? logins.get(fingerprint(token)) : undefined;
    if (!req.login) return res.sendStatus(401);
    next();
  };
}

module.exports = { fingerprint, staffOnly };
