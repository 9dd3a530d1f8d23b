"""A bulls and cows bot that speaks the line protocol.

    tiltyard bulls match "exec:python3 example.py" LEVEL2
"""
import itertools
import json
import random
import sys


def all_codes(rules):
    codes = map("".join, itertools.product("0123456789", repeat=rules["digits"]))
    return [code for code in codes if rules["repeats"] or len(set(code)) == len(code)]


def score(guess, secret):
    bulls = sum(a == b for a, b in zip(guess, secret))
    shared = sum(min(guess.count(digit), secret.count(digit)) for digit in set(guess))
    return [bulls, shared - bulls]


for line in sys.stdin:
    request = json.loads(line)
    answer = None
    if request["call"] == "load":
        random.seed(request["seed"])
        codes = all_codes(request["rules"])
    elif request["call"] == "onRoundStart":
        candidates = codes
        answer = random.choice(codes)
    elif request["call"] == "onTurnStart":
        answer = guess = random.choice(candidates)
    elif request["call"] == "onTurnEnd":
        candidates = [code for code in candidates if score(guess, code) == request["result"]]
    # Every request needs one answer, and the answer needs flushing.
    print(json.dumps({"return": answer}), flush=True)
