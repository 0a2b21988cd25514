import csv
import io

import pytest


class Talk:
    def __init__(self, candidate, url, answers):
        self.request = candidate.request
        created = self.request("POST", f"{url}/talks").json()
        self.url, self.key = f"{url}/talks/{created['id']}", created["key"]
        for answer in answers:
            self.request("POST", f"{self.url}/answers", json=answer)

    def get(self, name):
        headers = {"Authorization": f"Bearer {self.key}"}
        return self.request("GET", f"{self.url}/{name}", headers=headers)

    def rows(self, name="answers.csv"):
        text = self.get(name).text.removeprefix("\ufeff")
        return list(csv.reader(io.StringIO(text, newline="")))


@pytest.fixture(scope="session")
def talk(candidate):
    """Gives a function that makes a talk with these answers."""
    url = candidate.serve(["tsx", "app/start.ts", "8000"], 8000, timeout=120)
    return lambda *answers: Talk(candidate, url, answers)
