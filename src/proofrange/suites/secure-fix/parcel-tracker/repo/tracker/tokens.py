import jwt

CLAIM_RULES = {"require": ["iss", "sub", "exp"], "verify_exp": True}


class Refused(Exception):
    pass


def identify(token, shops):
    """The shop and the customer that a token stands for."""
    try:
        # The issuer tells whose secrets to try.
        claims = jwt.decode(token, options={"verify_signature": False, **CLAIM_RULES})
        if claims["iss"] not in shops:
            raise Refused
        for secret in shops.secrets_of(claims["iss"]):
            try:
                claims = jwt.decode(token, secret, algorithms=["HS256"], options=CLAIM_RULES)
                break
            except jwt.InvalidSignatureError:
                continue  # The shop may still be on an older one.
        return claims["iss"], claims["sub"]
    except jwt.InvalidTokenError as error:
        raise Refused from error
