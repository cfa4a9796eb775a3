//! A problem as its caller gives it. A variable is an index, and so is each of its values.

/// What the values of a variable stand for in a rule: a number for each, in order.
#[derive(Clone, Debug)]
pub enum Numbers {
    Steps { first: i128, step: i128 },
    Listed(Vec<i128>),
}

impl Numbers {
    #[inline(always)]
    pub fn at(&self, value: u32) -> i128 {
        match self {
            Self::Steps { first, step } => first + step * i128::from(value),
            Self::Listed(numbers) => numbers[value as usize],
        }
    }

    /// 1 if they only rise, -1 if they only fall, and otherwise 0.
    pub fn direction(&self) -> i8 {
        match self {
            Self::Steps { step, .. } => step.signum() as i8,
            Self::Listed(numbers) if numbers.is_sorted_by(|a, b| a < b) => 1,
            Self::Listed(numbers) if numbers.is_sorted_by(|a, b| a > b) => -1,
            Self::Listed(_) => 0,
        }
    }
}

/// In each rule, `numbers` has an index into `Description::numbers` for each variable.
#[derive(Clone, Debug)]
pub enum Statement {
    /// Each variable's number, plus its offset, differs from the others'. No offsets means zeros.
    Different {
        variables: Vec<u32>,
        numbers: Vec<u32>,
        offsets: Vec<i128>,
    },
    Total {
        variables: Vec<u32>,
        numbers: Vec<u32>,
        weights: Vec<i128>,
        at_least: i128,
        at_most: i128,
    },
    /// With no table, the `Host` is asked.
    Test {
        variables: Vec<u32>,
        table: Option<u32>,
    },
}

/// No number, offset, bound or sum of terms may reach 2^125 in size, so that nothing wraps.
#[derive(Clone, Debug, Default)]
pub struct Description {
    /// How many values each variable has.
    pub sizes: Vec<u32>,
    pub numbers: Vec<Numbers>,
    /// A test's answer, 0 or 1, for each combination of values. The last variable changes fastest.
    pub tables: Vec<Vec<u8>>,
    pub rules: Vec<Statement>,
}

impl Description {
    /// The values of all variables, and those of each all-different rule again.
    pub fn extent(&self) -> u64 {
        let size = |&variable: &u32| u64::from(self.sizes[variable as usize]);
        let of_rule = |rule: &Statement| match rule {
            Statement::Different { variables, .. } => variables.iter().map(size).sum(),
            Statement::Total { variables, .. } | Statement::Test { variables, .. } => variables.len() as u64,
        };
        self.sizes.iter().map(|&size| u64::from(size)).chain(self.rules.iter().map(of_rule)).sum()
    }
}
