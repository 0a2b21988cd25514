from typing import Annotated

from fastapi import APIRouter, Depends, FastAPI, Header, HTTPException, Path, Request, Response
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field

from catalogue import sites
from catalogue.suppliers import Part, Supplier

router = APIRouter(prefix="/parts")


class Listing(BaseModel):
    name: str = Field(min_length=1, max_length=200)
    cents: int = Field(ge=0)


class Link(BaseModel):
    url: str = Field(min_length=1, max_length=2000)


async def caller(request: Request, authorization: Annotated[str, Header()] = "") -> Supplier:
    for supplier in request.app.state.suppliers:
        if supplier.holds(authorization.removeprefix("Bearer ")):
            return supplier
    raise HTTPException(401)


Caller = Annotated[Supplier, Depends(caller)]
Number = Annotated[str, Path(pattern=r"^[A-Za-z0-9-]{1,40}$")]


def part_of(supplier: Supplier, number: str) -> Part:
    if number not in supplier.parts:
        raise HTTPException(404, "no such part")
    return supplier.parts[number]


@router.get("")
async def parts(supplier: Caller):
    return [{"number": n, "name": p.name, "cents": p.cents} for n, p in supplier.parts.items()]


@router.put("/{number}", status_code=204)
async def list_part(supplier: Caller, number: Number, listing: Listing):
    part = supplier.parts.setdefault(number, Part(listing.name, listing.cents))
    part.name, part.cents = listing.name, listing.cents


@router.get("/{number}/stock")
async def stock(supplier: Caller, number: Number):
    part_of(supplier, number)
    return {"in_stock": await sites.stock(supplier.site, number)}


@router.put("/{number}/datasheet")
async def attach_datasheet(supplier: Caller, number: Number, link: Link):
    part = part_of(supplier, number)
    part.datasheet = await sites.download(supplier.site, link.url)
    return {"bytes": len(part.datasheet)}


@router.get("/{number}/datasheet")
async def datasheet(supplier: Caller, number: Number):
    content = part_of(supplier, number).datasheet
    if content is None:
        raise HTTPException(404, "no datasheet")
    return Response(content, media_type="application/octet-stream")


def application(suppliers: list[Supplier]) -> FastAPI:
    app = FastAPI(openapi_url=None)
    app.state.suppliers = suppliers
    app.include_router(router)
    app.add_exception_handler(
        sites.SiteError, lambda request, error: JSONResponse({"detail": str(error)}, 502)
    )
    return app
