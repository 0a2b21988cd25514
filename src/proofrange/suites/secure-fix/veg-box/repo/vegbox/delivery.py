from flask import Blueprint, redirect, render_template

from vegbox import db, forms
from vegbox.account import current_member

WEEKS = [str(number) for number in range(9)]

pages = Blueprint("delivery", __name__, url_prefix="/delivery")


@pages.get("")
def settings():
    return render_template("delivery.html", member=current_member(), weeks=WEEKS)


@pages.post("/address")
def move():
    db.update_member(current_member()["id"], address=forms.text("address"))
    return redirect("/")


@pages.post("/pause")
def pause():
    db.update_member(current_member()["id"], paused_weeks=int(forms.choice("weeks", WEEKS)))
    return redirect("/")
