//! Tests: a value goes if the test fails for it with every combination of what the others have left.

use super::{Halt, Outcome, State};
use crate::problem::Method;
use crate::problem::model::{Kind, Model};
use crate::problem::pace::Pace;

/// `Auto` looks through a table early only if this few combinations are left.
const FEW_COMBINATIONS: u64 = 256;

impl State {
    /// `cause` is the variable that changed, or `None` before the first choice.
    pub(super) fn narrow_test(
        &mut self,
        model: &Model,
        rule: u32,
        cause: Option<u32>,
        pace: &mut Pace,
    ) -> Outcome {
        let variables = &model.rule(rule).variables[..];
        let is_open = |variable: u32| match self.method {
            Method::Auto => self.domains.size(variable) > 1,
            _ => !self.is_chosen(variable),
        };
        let open = variables.iter().filter(|&&variable| is_open(variable)).count();
        let is_worthwhile = match self.method {
            Method::Promising => open == 0,
            // With none open, the last one's value was checked while it still was.
            Method::ForwardChecking | Method::Mrv => open == 1 || variables.is_empty(),
            Method::ArcConsistency => true,
            Method::Auto => open <= 1 || self.has_few_combinations(model, rule, cause.is_none()),
        };
        if !is_worthwhile {
            return Ok(());
        }
        if open == 0 {
            return if self.has_support(model, rule, None, pace)? { Ok(()) } else { self.dead_end(None) };
        }
        for (position, &variable) in variables.iter().enumerate() {
            let is_settled = match self.method {
                Method::Auto => self.domains.size(variable) == 1,
                _ => self.is_chosen(variable),
            };
            // A change takes no support from its own variable, but `Auto` may not have looked before.
            let is_supported = Some(variable) == cause && self.method == Method::ArcConsistency;
            if !is_settled && !is_supported {
                self.retain(model, variable, |state, choice| {
                    state.has_support(model, rule, Some((position, choice)), pace)
                })?;
            }
        }
        Ok(())
    }

    fn has_few_combinations(&self, model: &Model, rule: u32, at_start: bool) -> bool {
        let rule = model.rule(rule);
        let sizes = rule.variables.iter().map(|&variable| u64::from(self.domains.size(variable)));
        let is_pair = rule.variables.len() == 2;
        matches!(rule.kind, Kind::Test { table: Some(_) })
            && (at_start || (!is_pair && sizes.fold(1, u64::saturating_mul) <= FEW_COMBINATIONS))
    }

    /// Whether any combination passes. `pinned` is a position in the rule, and the only choice for it.
    #[inline]
    fn has_support(
        &mut self,
        model: &Model,
        rule: u32,
        pinned: Option<(usize, u32)>,
        pace: &mut Pace,
    ) -> Result<bool, Halt> {
        let variables = &model.rule(rule).variables[..];
        let Kind::Test { table } = model.rule(rule).kind else { return Ok(true) };
        let (domains, values) = (&self.domains, &mut self.values);
        let first_value = |variable| domains.span(variable).first - model.choices(variable).start;
        values.clear();
        values.extend(variables.iter().map(|&variable| first_value(variable)));
        if let Some((position, choice)) = pinned {
            values[position] = model.value(choice);
        }
        'combinations: loop {
            pace.spend(1 + variables.len())?;
            let passes = match table {
                Some(table) => model.tables[table as usize][model.cell(variables, values)] != 0,
                None => pace.ask(rule, values)?,
            };
            if passes {
                return Ok(true);
            }
            for (position, &variable) in variables.iter().enumerate().rev() {
                if pinned.is_none_or(|(pinned, _)| pinned != position) {
                    let start = model.choices(variable).start;
                    if let Some(next) = domains.next(variable, start + values[position] + 1) {
                        values[position] = next - start;
                        continue 'combinations;
                    }
                    values[position] = first_value(variable);
                }
            }
            return Ok(false);
        }
    }
}
