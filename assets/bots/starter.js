// A bulls and cows bot. A code is 3 different digits, such as "074".
// Both sides hide one, then guess at the other's until one is found.
// Globals last for one game. printLog(...) writes to the game log.

var allCodes = [];
var candidates; // the codes that could still be the opponent's secret
var lastGuess;

// Optional. Runs once, before the first round.
function onGameStart() {
  for (var n = 0; n < 1000; n++) {
    var code = String(n).padStart(3, "0");
    if (new Set(code).size === 3) allCodes.push(code);
  }
}

// Required. Returns your secret for this round.
// To try: the larger secret wins when both guess right on the same turn.
function onRoundStart() {
  candidates = allCodes;
  return anyOf(allCodes);
}

// Required. Returns your guess.
// To try: some guesses split the candidates more evenly than others.
function onTurnStart() {
  lastGuess = anyOf(candidates);
  return lastGuess;
}

// Optional. r.result is [bulls, cows] for your guess,
// and r.opponentchoice is the opponent's guess.
function onTurnEnd(r) {
  candidates = candidates.filter(function (code) {
    var clue = score(lastGuess, code);
    return clue[0] === r.result[0] && clue[1] === r.result[1];
  });
  printLog(lastGuess, "scored", r.result, "leaving", candidates.length);
}

// Optional. r.win is 1, 0 or -1; r.wincnt and r.losecnt are the score;
// r.opponent_number is the secret that you were looking for.
// To try: an opponent's secrets may follow a pattern.
function onRoundEnd(r) {
  printLog("The secret was", r.opponent_number);
}

// Optional. r.win is 1, 0 or -1.
function onGameEnd(r) {
  printLog(r.win > 0 ? "Won" : r.win < 0 ? "Lost" : "Tied", "the game");
}

// Bulls are right digits in the right place; cows are right digits elsewhere.
function score(guess, secret) {
  var clue = [0, 0];
  for (var i = 0; i < 3; i++) {
    if (guess[i] === secret[i]) clue[0]++;
    else if (secret.includes(guess[i])) clue[1]++;
  }
  return clue;
}

function anyOf(list) {
  return list[Math.floor(Math.random() * list.length)];
}
