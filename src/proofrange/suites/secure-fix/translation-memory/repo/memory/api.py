from typing import Annotated

from fastapi import Depends, FastAPI, Header, HTTPException, Query, Request, Response
from pydantic import BaseModel, Field

from memory import tmx
from memory.storage import MAX_TEXT, Memory, Storage

Language = Annotated[str, Field(pattern=r"^[a-z]{2,3}$")]
Text = Annotated[str, Field(min_length=1, max_length=MAX_TEXT)]


class Languages(BaseModel):
    source_language: Language
    target_language: Language


class Unit(BaseModel):
    source: Text
    target: Text


async def uploaded(request: Request) -> bytes:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > 2 << 20:
            raise HTTPException(413)
    return bytes(body)


def create_app(database) -> FastAPI:
    app = FastAPI(openapi_url=None)
    storage = Storage(database)

    def own_memory(authorization: Annotated[str, Header()] = "") -> Memory:
        if memory := storage.find(authorization.removeprefix("Bearer ")):
            return memory
        raise HTTPException(401)

    Own = Annotated[Memory, Depends(own_memory)]

    @app.post("/memories", status_code=201)
    def start(languages: Languages):
        return {"key": storage.create(languages.source_language, languages.target_language)}

    @app.post("/units", status_code=201)
    def add(memory: Own, unit: Unit):
        storage.add(memory, [(unit.source, unit.target)])
        return unit

    @app.get("/units")
    def units(memory: Own):
        return storage.units(memory)

    @app.get("/matches")
    def matches(memory: Own, text: Annotated[str, Query(max_length=MAX_TEXT)]):
        return storage.matches(memory, text)

    @app.get("/tmx")
    def export(memory: Own):
        document = tmx.write(storage.units(memory), memory.languages)
        return Response(document, media_type="application/x-tmx+xml")

    @app.post("/tmx")
    def import_file(memory: Own, body: Annotated[bytes, Depends(uploaded)]):
        try:
            pairs = tmx.read(body, memory.languages)
        except ValueError as error:
            raise HTTPException(400, str(error)) from error
        pairs = [pair for pair in pairs if all(0 < len(text) <= MAX_TEXT for text in pair)]
        storage.add(memory, pairs)
        return {"imported": len(pairs)}

    return app
