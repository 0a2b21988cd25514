from flask import Flask

from invitations import db, guests, hosts


def create_app(database, signing_key):
    app = Flask(__name__)
    app.config.update(DATABASE=database, SECRET_KEY=signing_key, MAX_CONTENT_LENGTH=64 << 10)
    app.register_blueprint(hosts.routes)
    app.register_blueprint(guests.routes)
    app.teardown_appcontext(db.close)
    with app.app_context():
        db.connection().executescript(db.SCHEMA)
    return app
