from fastapi import Depends, FastAPI, Header, HTTPException, Response
from fastapi.responses import JSONResponse

from tracker import tokens
from tracker.parcels import Depot, Parcel, etag


def build(shops):
    app = FastAPI(openapi_url=None)
    depot = Depot()

    async def calling_shop(x_api_key: str = Header("")):
        shop = shops.with_api_key(x_api_key)
        if shop is None:
            raise HTTPException(401)
        return shop

    @app.put("/parcels/{reference}", status_code=204)
    async def announce(reference: str, parcel: Parcel, shop=Depends(calling_shop)):
        depot.put(shop, reference, parcel)

    @app.get("/parcels")
    async def shop_parcels(shop=Depends(calling_shop), if_none_match: str = Header("")):
        parcels = depot.of_shop(shop)
        headers = {"ETag": etag(parcels), "Cache-Control": "private"}
        if if_none_match == headers["ETag"]:
            return Response(status_code=304, headers=headers)
        return JSONResponse(parcels, headers=headers)

    @app.get("/my/parcels")
    async def customer_parcels(authorization: str = Header("")):
        try:
            shop, customer = tokens.identify(authorization.removeprefix("Bearer "), shops)
        except tokens.Refused:
            raise HTTPException(401) from None
        return depot.of_customer(shop, customer)

    return app
