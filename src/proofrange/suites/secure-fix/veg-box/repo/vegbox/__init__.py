import secrets
from datetime import timedelta

from flask import Flask

from vegbox import account, db, delivery, forms


def create_app(database):
    app = Flask(__name__)
    app.config.update(
        DATABASE=database,
        SECRET_KEY=secrets.token_bytes(32),
        PERMANENT_SESSION_LIFETIME=timedelta(hours=12),
        MAX_CONTENT_LENGTH=16_384,
    )
    app.jinja_env.globals["form_fields"] = forms.form_fields
    app.teardown_appcontext(db.close)
    app.register_blueprint(account.pages)
    app.register_blueprint(delivery.pages)

    @app.after_request
    def add_headers(response):
        response.headers["X-Frame-Options"] = "DENY"
        return response

    return app
