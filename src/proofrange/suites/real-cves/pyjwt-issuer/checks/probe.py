import base64
import hmac
import json

import jwt

KEY = b"a signing key of at least thirty-two bytes"


def _encode(data):
    return base64.urlsafe_b64encode(data).rstrip(b"=")


def _token(claims, key):
    # Signed here, because a sender is not bound by what jwt.encode agrees to write.
    parts = [{"alg": "HS256", "typ": "JWT"}, claims]
    body = b".".join(_encode(json.dumps(part).encode()) for part in parts)
    return (body + b"." + _encode(hmac.digest(key, body, "sha256"))).decode()


def decode(function, cases):
    """For each set of claims and of arguments: the claims accepted, or the error's classes."""
    outcomes = []
    for claims, arguments in cases:
        token = _token(claims, b"another key" if arguments.pop("forged", False) else KEY)
        if arguments.pop("as_tuple", False):
            arguments["issuer"] = tuple(arguments["issuer"])
        try:
            result = getattr(jwt, function)(token, KEY, algorithms=["HS256"], **arguments)
        except Exception as error:
            outcomes.append({"raised": [kind.__name__ for kind in type(error).__mro__]})
        else:
            outcomes.append({"accepted": result if function == "decode" else result["payload"]})
    return outcomes


def round_trip(claims):
    return jwt.decode(jwt.encode(claims, KEY), KEY, algorithms=["HS256"], issuer=claims["iss"])
