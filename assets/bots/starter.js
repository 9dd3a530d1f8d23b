// A bulls and cows bot.
// A code is a string of digits, such as "074".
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
// rules.digits is 3, unless 4 was chosen.
// rules.repeats lets a code repeat a digit.
function onGameStart(rules) {
  for (var n = 0; n < 10 ** rules.digits; n++) {
    var code = String(n).padStart(rules.digits, "0");
    var differ = new Set(code).size === rules.digits;
    if (differ || rules.repeats) allCodes.push(code);
  }
}

// r.win is 1, 0 or -1.
function onGameEnd(r) {
  printLog(["Lost", "Tied", "Won"][r.win + 1]);
}

// Would this secret have given the last clue?
// A bull is a right digit in the right place.
// A cow is a right digit in another place.
// Each digit of the secret counts only once.
function fits(secret, bulls, cows) {
  var unmatched = secret;
  var shared = 0;
  var inPlace = 0;
  for (var i = 0; i < secret.length; i++) {
    var digit = lastGuess[i];
    if (secret[i] === digit) inPlace++;
    if (unmatched.includes(digit)) {
      unmatched = unmatched.replace(digit, "");
      shared++;
    }
  }
  return inPlace === bulls && shared === bulls + cows;
}

function anyOf(list) {
  return list[Math.floor(Math.random() * list.length)];
}
