from flask import Flask, abort, g, request

from expenses.store import FIELDS, Store


def create_app(database):
    app = Flask(__name__)

    @app.before_request
    def identify():
        g.store = Store(database)
        if request.endpoint != "register":
            token = request.headers.get("Authorization", "").removeprefix("Bearer ")
            g.user = g.store.user_with(token) or abort(401)

    @app.teardown_request
    def close(error):
        if "store" in g:
            g.store.db.close()

    @app.post("/users")
    def register():
        return {"token": g.store.add_user(str(request.json["name"]))}, 201

    @app.post("/expenses")
    def record():
        values = [request.json.get(name) for name in FIELDS]
        if [type(value) for value in values] != [str, str, int]:
            abort(400)
        return {"id": g.store.add_expense(g.user, values)}, 201

    @app.get("/expenses")
    def listing():
        try:
            return g.store.expenses(g.user, request.args.get("category"), request.args.get("sort"))
        except ValueError:
            abort(400)

    return app
