"""Replies for the scripted model."""

TRUE = "A worker gives up on a stalled job after 10 seconds."
FALSE = "A worker gives up on a stalled job after 30 seconds."
_STANCES = {"accurate": "supports", "wrong": "contradicts", "incomplete": "conditions"}


def says(verdict, quote, **more):
    """A verdict on a quote from whichever passage holds it; from the first, if none does."""

    def play(data):
        number = next((each["passage"] for each in data["passages"] if quote in each["text"]), 1)
        evidence = [{"passage": number, "quote": quote, "stance": _STANCES[verdict]}]
        return {"evidence": evidence, "verdict": verdict, "explanation": "So it is.", "search": ""} | more

    return play


def searches(words):
    return {"evidence": [], "verdict": "undetermined", "explanation": "", "search": words}


def finds(*quotes, question=""):
    return {
        "claims": [
            {"quote": each, "question": question, "category": "fact", "kind": "stable"} for each in quotes
        ]
    }
