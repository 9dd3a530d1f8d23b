// A bulls and cows bot.
// A code is 3 different digits, such as "074".
// Globals last for one game.
// printLog(...) writes to the game log.

var allCodes = [];
var candidates; // what the secret could still be
var lastGuess;

// Required. Returns your secret for this round.
// To try: the larger secret wins a dead heat.
function onRoundStart() {
  candidates = allCodes;
  return anyOf(allCodes);
}

// Required. Returns your guess.
// To try: some guesses tell more than others.
function onTurnStart() {
  lastGuess = anyOf(candidates);
  return lastGuess;
}

// r.result is [bulls, cows] for your guess.
// r.opponentchoice is the opponent's guess.
function onTurnEnd(r) {
  candidates = candidates.filter(
    (code) => fits(code, r.result[0], r.result[1])
  );
  printLog(lastGuess, "leaves", candidates.length);
}

// r.win is 1, 0 or -1.
// r.wincnt and r.losecnt are the score so far.
// r.opponent_number is the opponent's secret.
// To try: its secrets may follow a pattern.
function onRoundEnd(r) {
  printLog("The secret was", r.opponent_number);
}

// Runs once, before the first round.
function onGameStart() {
  for (var n = 0; n < 1000; n++) {
    var code = String(n).padStart(3, "0");
    if (new Set(code).size === 3) allCodes.push(code);
  }
}

// r.win is 1, 0 or -1.
function onGameEnd(r) {
  printLog(["Lost", "Tied", "Won"][r.win + 1]);
}

// Would this secret have given the last clue?
// A bull is a right digit in the right place.
// A cow is a right digit in another place.
function fits(secret, bulls, cows) {
  for (var i = 0; i < 3; i++) {
    var place = secret.indexOf(lastGuess[i]);
    if (place === i) bulls--;
    else if (place >= 0) cows--;
  }
  return bulls === 0 && cows === 0;
}

function anyOf(list) {
  return list[Math.floor(Math.random() * list.length)];
}
