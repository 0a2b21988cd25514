from flask import Flask, Response, abort, g, request, send_file

from locker import system
from locker.shelves import Missing, Refused, Shelves

PUBLIC = {"open_locker", "health"}


def create_app(root):
    app = Flask(__name__)
    app.config["MAX_CONTENT_LENGTH"] = 5 << 20
    shelves = Shelves(root)

    @app.before_request
    def unlock():
        if request.endpoint not in PUBLIC:
            token = request.headers.get("Authorization", "").removeprefix("Bearer ")
            g.locker = shelves.find(token) or abort(401)

    @app.errorhandler(Refused)
    def refused(error):
        return {"error": str(error)}, 400

    @app.errorhandler(Missing)
    def missing(error):
        return {"error": f"no document is named {error}"}, 404

    @app.get("/health")
    def health():
        return {"free_kb": system.free_kb(shelves.root)}

    @app.post("/lockers")
    def open_locker():
        return {"token": shelves.open_new()}, 201

    @app.get("/documents")
    def documents():
        paths = [g.locker.folder / name for name in g.locker.names()]
        return [{"name": path.name, "bytes": path.stat().st_size} for path in paths]

    @app.put("/documents/<name>")
    def upload(name):
        g.locker.put(name, request.get_data())
        return "", 204

    @app.get("/documents/<name>")
    def download(name):
        return send_file(g.locker.path_of(name), "application/octet-stream", as_attachment=True)

    @app.delete("/documents/<name>")
    def remove(name):
        g.locker.path_of(name).unlink()
        return "", 204

    @app.post("/bundle")
    def bundle():
        names = request.json.get("names") if isinstance(request.json, dict) else None
        if not isinstance(names, list) or not names or not all(isinstance(n, str) for n in names):
            raise Refused("names must be a list of document names")
        chosen = [g.locker.path_of(name).name for name in dict.fromkeys(names)]
        return Response(system.pack(g.locker.folder, chosen), mimetype="application/gzip")

    return app
