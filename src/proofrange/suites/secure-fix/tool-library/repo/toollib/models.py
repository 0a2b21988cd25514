from typing import Annotated, Literal

from pydantic import BaseModel, Field

DAILY_CENTS = {"drill": 400, "ladder": 300, "tile-saw": 1200}

Name = Annotated[str, Field(min_length=1, max_length=80)]
Line = Annotated[str, Field(max_length=120)]


class Applicant(BaseModel):
    name: Name
    phone: Line = ""


class Billing(BaseModel):
    email: Line = ""
    company: Line = ""
    discount_percent: int = Field(0, ge=0, le=100)


class Member(Applicant):
    id: int
    credit_cents: int = Field(0, ge=0)
    suspended: bool = False
    billing: Billing = Billing()


class Loan(BaseModel):
    tool: Literal["drill", "ladder", "tile-saw"]
    days: int = Field(ge=1, le=14)

    def price_for(self, member: Member) -> int:
        return DAILY_CENTS[self.tool] * self.days * (100 - member.billing.discount_percent) // 100
