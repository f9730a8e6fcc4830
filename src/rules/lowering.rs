//! The one place where old forms of data become today's, before anything else reads them.

use toml::de::{DeTable, DeValue};

use super::Edition;

const IMPLIED_IN_1: &str = include_str!("../../data/released/1/implied.toml");

/// Brings the file `name`, written for `edition`, up to date. A file that the edition did not have starts empty.
pub fn lower(name: &str, table: &mut DeTable, edition: Edition) {
    if !edition.states_engine_numbers() {
        let mut implied = DeTable::parse(IMPLIED_IN_1).expect("it is built in").into_inner();
        if let Some(DeValue::Table(implied)) = implied.remove(name).map(|value| value.into_inner()) {
            lay_under(table, implied);
        }
    }
}

/// Whatever `table` says itself wins.
fn lay_under<'a>(table: &mut DeTable<'a>, under: DeTable<'a>) {
    for (key, value) in under {
        // A key that is an id may be written in any letter case.
        let own = table.iter_mut().find(|(own, _)| own.get_ref().trim().eq_ignore_ascii_case(key.get_ref()));
        match own.map(|(_, own)| own.get_mut()) {
            None => _ = table.insert(key, value),
            Some(DeValue::Table(own)) => {
                if let DeValue::Table(under) = value.into_inner() {
                    lay_under(own, under);
                }
            }
            Some(_) => {}
        }
    }
}
