//! The solutions that have a given number of queens on the even-even squares, cut into blocks.
//!
//! A *term* names the dark queens' even rows, odd rows, even columns and odd columns; the light
//! queens have all the other lines. A *block* is every term from four bands.

use super::bands;
use crate::bits::ones;
use crate::count::lines::{self, DARK, EVEN, LIGHT, ODD, Set};
use crate::count::spread::{self, Widest};
use crate::count::terms::{Lines, Terms};

/// The bands of the even rows, odd rows, even columns and odd columns.
pub type Block = [usize; 4];

/// The sets of lines that the dark and the light queens use, in matching order.
#[derive(Clone, Debug)]
pub struct Band {
    pub sets: [Vec<Set>; 2],
    widest: [Widest; 2],
}

impl Band {
    pub fn new(dark: Vec<Set>, lines: Set) -> Self {
        let light = dark.iter().map(|set| lines ^ set).collect();
        let sets = [dark, light];
        Self { widest: sets.each_ref().map(|sets| Widest::of(sets)), sets }
    }

    pub fn size(&self) -> usize {
        self.sets[DARK].len()
    }
}

/// How the board's symmetries move blocks. The lists give each band's image.
#[derive(Clone, Debug)]
enum Symmetry {
    None,
    /// The half turn and the transpositions permute the four bands. A mirror swaps the colours,
    /// and leads to another share with as many solutions.
    EvenBoard,
    /// As above, but the colours have equally many queens, so a mirror stays in this share.
    Balanced(Vec<usize>),
    /// A mirror reverses the rows or the columns, and a transposition swaps the two.
    OddBoard([Vec<usize>; 2]),
}

#[derive(Clone, Debug)]
pub struct Share {
    /// The columns that each row's queen may use.
    pub allowed: Vec<Set>,
    /// How many queens each colour has.
    pub queens: [usize; 2],
    /// In the order of a block.
    pub bands: [Vec<Band>; 4],
    symmetry: Symmetry,
}

impl Share {
    /// The shares of an empty board, those with the colours most nearly balanced first.
    pub fn all_of_board(n: usize) -> Vec<Self> {
        let most = if n.is_multiple_of(2) { n / 4 } else { n / 2 + 1 };
        let mut shares: Vec<_> = (n % 2..=most).map(|even_even| Self::of_board(n, even_even)).collect();
        shares.sort_by_key(|share| share.queens[DARK].abs_diff(share.queens[LIGHT]));
        shares
    }

    fn of_board(n: usize, even_even: usize) -> Self {
        let lines = [EVEN, ODD].map(|parity| lines::of_parity(n, parity));
        let capacity = Self::capacity(n, even_even);
        let cut = |parity: usize, mirror: &dyn Fn(Set) -> Set| {
            let sets = lines::subsets(lines[parity], even_even - parity * (n % 2));
            bands::cut_symmetric(&sets, capacity, mirror)
        };
        let reverse = |set| lines::reverse(set, n);
        let (even, odd, symmetry) = if n % 2 == 1 {
            let [(even, even_images), (odd, odd_images)] = [EVEN, ODD].map(|parity| cut(parity, &reverse));
            (even, odd, Symmetry::OddBoard([even_images, odd_images]))
        } else {
            let balanced = 4 * even_even == n;
            let (even, images) =
                cut(EVEN, &|set| if balanced { lines[EVEN] ^ set } else { reverse(set) >> 1 });
            // So the half turn takes even band i to odd band i.
            let odd = even.iter().map(|band| band.iter().copied().map(reverse).collect()).collect();
            (even, odd, if balanced { Symmetry::Balanced(images) } else { Symmetry::EvenBoard })
        };
        Self::new(vec![(1 << n) - 1; n], even_even, [even.clone(), odd.clone(), even, odd], symmetry)
    }

    /// The shares of a board whose row `r` may use only the columns `allowed[r]`.
    pub fn all_of_puzzle(allowed: &[Set]) -> Vec<Self> {
        let n = allowed.len();
        // For each colour, the rows and the columns that have a free square of it.
        let mut open = [[0; 2]; 2];
        for (row, &columns) in allowed.iter().enumerate() {
            for column in ones(columns) {
                let [rows, columns] = &mut open[(row + column) % 2];
                *rows |= 1 << row;
                *columns |= 1 << column;
            }
        }
        let share = |even_even: usize| {
            let bands = [0, 1, 2, 3].map(|place: usize| {
                let (axis, parity) = (place / 2, place % 2);
                let lines = lines::of_parity(n, parity);
                let mut sets = lines::subsets(lines & open[DARK][axis], even_even - parity * (n % 2));
                sets.retain(|set| (lines ^ set) & !open[LIGHT][axis] == 0);
                bands::cut(sets, Self::capacity(n, even_even))
            });
            Self::new(allowed.to_vec(), even_even, bands, Symmetry::None)
        };
        (n % 2..=n.div_ceil(2)).map(share).collect()
    }

    fn capacity(n: usize, even_even: usize) -> usize {
        bands::capacity(even_even.max(n.div_ceil(2) - even_even))
    }

    fn new(allowed: Vec<Set>, even_even: usize, mut sets: [Vec<Vec<Set>>; 4], symmetry: Symmetry) -> Self {
        let n = allowed.len();
        let bands = std::array::from_fn(|place| {
            sets[place].drain(..).map(|band| Band::new(band, lines::of_parity(n, place % 2))).collect()
        });
        let dark = 2 * even_even - n % 2;
        Self { allowed, queens: [dark, n - dark], bands, symmetry }
    }

    pub fn n(&self) -> usize {
        self.allowed.len()
    }

    pub fn bands_of(&self, block: Block) -> [&Band; 4] {
        std::array::from_fn(|place| &self.bands[place][block[place]])
    }

    pub fn terms(&self, block: Block, weight: u32) -> Terms {
        let lines = |colour: usize| {
            let [a, b, c, d] = self.bands_of(block).map(|band| band.sets[colour].clone());
            Lines { colour, rows: [a, b], columns: [c, d], crossed: colour == LIGHT }
        };
        let (crowded, roomy) = (lines(self.crowded()), vec![(1, lines(1 - self.crowded()))]);
        Terms { allowed: self.allowed.clone(), crowded, roomy, weight: [weight, 1] }
    }

    /// How many blocks this one is counted for: its whole orbit if it is the greatest there, or none.
    pub fn weight(&self, block: Block) -> u32 {
        let turns = |[a, b, c, d]: Block| [[a, b, c, d], [b, a, d, c], [c, d, a, b], [d, c, b, a]];
        let [a, b, c, d] = block;
        let images = match &self.symmetry {
            Symmetry::None => return 1,
            Symmetry::EvenBoard => [turns(block), [[0; 4]; 4]],
            Symmetry::Balanced(image) => [turns(block), turns([b, a, c, d].map(|band| image[band]))],
            Symmetry::OddBoard([even, odd]) => {
                let (rows, columns) = ([even[a], odd[b]], [even[c], odd[d]]);
                let mirrors = [([a, b], [c, d]), (rows, [c, d]), ([a, b], columns), (rows, columns)];
                [mirrors.map(|([a, b], [c, d])| [a, b, c, d]), mirrors.map(|([a, b], [c, d])| [c, d, a, b])]
            }
        };
        let here = if matches!(self.symmetry, Symmetry::EvenBoard) { 4 } else { 8 };
        let images = &images.as_flattened()[..here];
        if images.iter().any(|&image| image > block) {
            return 0;
        }
        8 / images.iter().filter(|&&image| image == block).count() as u32
    }

    /// The other three bands that can give a block any weight, beside the even rows' band `first`.
    pub fn partners(&self, first: usize) -> [Vec<usize>; 3] {
        let all = |place: usize| (0..self.bands[place].len()).collect::<Vec<_>>();
        let greater_of_pair = |image: &[usize], end| (0..end).filter(|&band| image[band] <= band).collect();
        match &self.symmetry {
            Symmetry::None => [1, 2, 3].map(all),
            Symmetry::Balanced(image) | Symmetry::OddBoard([image, _]) if image[first] > first => {
                Default::default()
            }
            Symmetry::EvenBoard | Symmetry::Balanced(_) => std::array::from_fn(|_| (0..=first).collect()),
            Symmetry::OddBoard([even, odd]) => {
                let rows = if even[first] == first { greater_of_pair(odd, odd.len()) } else { all(1) };
                [rows, greater_of_pair(even, first + 1), all(3)]
            }
        }
    }

    /// The colour with more queens; light, if they have equally many.
    pub fn crowded(&self) -> usize {
        if self.queens[DARK] > self.queens[LIGHT] { DARK } else { LIGHT }
    }

    /// How long a term takes beside those of the other shares, roughly. Only progress depends on it.
    pub fn effort_per_term(&self) -> u64 {
        1 << (self.queens[DARK].abs_diff(self.queens[LIGHT]) / 5).min(3)
    }

    /// Whether the half turn takes each even band to the odd band of the same index.
    pub fn turns_even_into_odd(&self) -> bool {
        matches!(self.symmetry, Symmetry::EvenBoard | Symmetry::Balanced(_))
    }

    /// False only if the block holds no solution, by the rule in `spread.rs`.
    pub fn block_has_room(&self, block: Block) -> bool {
        let colour = self.crowded();
        spread::has_room(self.queens[colour], self.bands_of(block).map(|band| &band.widest[colour]))
    }

    /// False only if the whole share holds no solution, by the same rule.
    pub fn has_room(&self) -> bool {
        let colour = self.crowded();
        let widest = |bands: &Vec<Band>| Widest::merged(bands.iter().map(|band| &band.widest[colour]));
        spread::has_room(self.queens[colour], self.bands.each_ref().map(widest).each_ref())
    }
}
