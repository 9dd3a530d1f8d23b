"""A bulls and cows bot that speaks the line protocol.

    tiltyard bulls match "exec:python3 example.py" LEVEL2
"""
import itertools
import json
import random
import sys

CODES = ["".join(digits) for digits in itertools.permutations("0123456789", 3)]


def score(guess, secret):
    bulls = sum(a == b for a, b in zip(guess, secret))
    return [bulls, len(set(guess) & set(secret)) - bulls]


for line in sys.stdin:
    request = json.loads(line)
    answer = None
    if request["call"] == "load":
        random.seed(request["seed"])
    elif request["call"] == "onRoundStart":
        candidates = CODES
        answer = random.choice(CODES)
    elif request["call"] == "onTurnStart":
        answer = guess = random.choice(candidates)
    elif request["call"] == "onTurnEnd":
        candidates = [code for code in candidates if score(guess, code) == request["result"]]
    # Every request needs one answer, and the answer needs flushing.
    print(json.dumps({"return": answer}), flush=True)
