//! Bounded change-making: picks coins from a limited supply to get as close as possible to a sum.
//!
//! The sum may be ten billion, so it is solved one binary digit at a time, from the highest. Coins are bundled in
//! powers of two, and after each digit only the sums that the smaller bundles could still complete are kept.

#[derive(Clone, Copy, Debug)]
pub(super) struct Coins {
    pub value: u64,
    pub count: u64,
}

/// Markers in `reached_by`: the sum is unreachable, or was carried from the higher digit and needs no bundle.
const UNREACHED: u16 = u16::MAX;
const CARRIED: u16 = u16::MAX - 1;

/// The reachable sums at one binary digit, in units of that digit's bundle size.
struct Digit {
    /// For each bundle, the index of its coin in the purse.
    bundles: Vec<usize>,
    lowest: u64,
    /// For each sum starting at `lowest`, the bundle that first reached it.
    reached_by: Vec<u16>,
}

impl Digit {
    fn reached(&self) -> impl Iterator<Item = u64> {
        let sums = (self.lowest..).zip(&self.reached_by);
        sums.filter(|(_, bundle)| **bundle != UNREACHED)
            .map(|(sum, _)| sum)
    }
}

/// How many of each coin to use to get closest to `sum`. A tie goes to the lower sum.
pub(super) fn pay(sum: u64, purse: &[Coins]) -> Vec<u64> {
    let all: u64 = purse.iter().map(|coins| coins.value * coins.count).sum();
    let sum = sum.min(all);
    // Neighbouring payable sums are never further apart than this.
    let slack = purse.iter().map(|coins| coins.value).max().unwrap_or(0);
    let mut unspent = all;
    let mut digits: Vec<Digit> = Vec::new();
    for (power, bundles) in bundled(purse).into_iter().enumerate().rev() {
        let lowest = sum.saturating_sub(slack + unspent) >> power;
        let highest = (sum + slack) >> power;
        let mut reached_by = vec![UNREACHED; (highest - lowest + 1) as usize];
        let carried: Vec<u64> = digits.last().map_or(vec![0], |above| {
            above.reached().map(|sum| 2 * sum).collect()
        });
        for sum in carried
            .into_iter()
            .filter(|sum| (lowest..=highest).contains(sum))
        {
            reached_by[(sum - lowest) as usize] = CARRIED;
        }
        for (bundle, &kind) in (0..).zip(&bundles) {
            let value = purse[kind].value as usize;
            for place in (value..reached_by.len()).rev() {
                if reached_by[place] == UNREACHED && reached_by[place - value] != UNREACHED {
                    reached_by[place] = bundle;
                }
            }
            unspent -= purse[kind].value << power;
        }
        digits.push(Digit {
            bundles,
            lowest,
            reached_by,
        });
    }

    let mut paid = vec![0; purse.len()];
    let nearest = digits
        .last()
        .and_then(|units| units.reached().min_by_key(|reached| reached.abs_diff(sum)));
    let mut left = nearest.unwrap_or(0);
    for (power, digit) in digits.iter().rev().enumerate() {
        while let Some(&kind) = digit.bundles.get(usize::from(
            digit.reached_by[(left - digit.lowest) as usize],
        )) {
            paid[kind] += 1 << power;
            left -= purse[kind].value;
        }
        left /= 2;
    }
    paid
}

/// For each power of two, the coin index of each bundle of that size. One or two per size can make any count.
fn bundled(purse: &[Coins]) -> Vec<Vec<usize>> {
    let mut sizes: Vec<Vec<usize>> = Vec::new();
    for (kind, coins) in purse.iter().enumerate() {
        let mut left = coins.count;
        let mut power = 0;
        while left > 0 {
            let bundles = 2 - left % 2;
            sizes.resize(sizes.len().max(power + 1), Vec::new());
            sizes[power].extend(std::iter::repeat_n(kind, bundles as usize));
            left = (left - bundles) / 2;
            power += 1;
        }
    }
    sizes
}
