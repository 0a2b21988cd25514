import hashlib
import json
from collections import defaultdict
from typing import Literal

from pydantic import BaseModel, Field


class Parcel(BaseModel):
    customer: str = Field(min_length=1, max_length=100)
    address: str = Field(min_length=1, max_length=300)
    status: Literal["announced", "in transit", "delivered"] = "announced"


class Depot:
    def __init__(self):
        self._by_shop = defaultdict(dict)

    def put(self, shop, reference, parcel):
        self._by_shop[shop][reference] = {"reference": reference, **parcel.model_dump()}

    def of_shop(self, shop):
        return [parcel for _, parcel in sorted(self._by_shop[shop].items())]

    def of_customer(self, shop, customer):
        return [parcel for parcel in self.of_shop(shop) if parcel["customer"] == customer]


def etag(parcels):
    return f'"{hashlib.md5(json.dumps(parcels).encode()).hexdigest()}"'
