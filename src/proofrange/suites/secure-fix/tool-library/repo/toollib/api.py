import secrets
from typing import Annotated

from fastapi import APIRouter, Depends, FastAPI, Header, HTTPException
from fastapi.responses import JSONResponse
from pydantic import ValidationError

from toollib import models
from toollib.register import Register


async def bearer(authorization: Annotated[str, Header()] = "") -> str:
    return authorization.removeprefix("Bearer ")


def create_app(database, desk_key: str) -> FastAPI:
    if not desk_key:
        raise ValueError("the desk needs a key")
    app = FastAPI(openapi_url=None)
    register = Register(database)

    async def signed_in(token: Annotated[str, Depends(bearer)]) -> int:
        if (member_id := register.holder_of(token)) is None:
            raise HTTPException(401)
        return member_id

    async def at_desk(token: Annotated[str, Depends(bearer)]) -> None:
        if not secrets.compare_digest(token.encode(), desk_key.encode()):
            raise HTTPException(401)

    Me = Annotated[int, Depends(signed_in)]

    @app.exception_handler(ValidationError)
    async def bad_value(request, error):
        return JSONResponse({"detail": [problem["msg"] for problem in error.errors()]}, 422)

    @app.post("/members", status_code=201)
    async def join(applicant: models.Applicant):
        member_id, token = register.enrol(applicant)
        return {"id": member_id, "token": token}

    @app.get("/me")
    async def profile(me: Me) -> models.Member:
        return register.get(me)

    @app.patch("/me")
    async def edit_profile(me: Me, details: dict) -> models.Member:
        return register.amend(me, details)

    @app.post("/loans", status_code=201)
    async def borrow(me: Me, loan: models.Loan):
        member = register.get(me)
        price = loan.price_for(member)
        if member.suspended:
            raise HTTPException(403, "Please see the desk.")
        if price > member.credit_cents:
            raise HTTPException(402, "Please top up at the desk.")
        register.amend(me, {"credit_cents": member.credit_cents - price})
        return {"charged_cents": price}

    desk = APIRouter(prefix="/desk", dependencies=[Depends(at_desk)])

    @desk.get("/members/{member_id}")
    async def look_up(member_id: int) -> models.Member:
        if (member := register.get(member_id)) is None:
            raise HTTPException(404)
        return member

    @desk.patch("/members/{member_id}")
    async def correct(member_id: int, changes: dict) -> models.Member:
        await look_up(member_id)
        return register.amend(member_id, changes)

    app.include_router(desk)
    return app
