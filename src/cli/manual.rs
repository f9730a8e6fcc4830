//! Shell completions and the man page, both made from the definition of the command line.

use std::any::TypeId;
use std::io::{self, Write};

use clap::builder::PossibleValuesParser;
use clap::{Arg, Command, CommandFactory, ValueHint};
use clap_complete::Shell;
use clap_mangen::Man;

use super::{Cli, CliError, export, screen};
use crate::bot::Skill;
use crate::rules::{Difficulty, Word};
use crate::run_file::Clock;
use crate::term::Depth;

const LAST_SECTIONS: &str = ".SH ENVIRONMENT
.TP
CROWFOOT_HOME
One folder for settings, records and runs, in place of the platform's own.
.TP
NO_COLOR, COLORTERM, TERM
Decide the colour depth, unless the settings or \\-\\-color do.
.SH EXIT STATUS
0 for success, 1 for bad input or a failed check, and 2 for wrong usage.
";

/// With the flags of each, which are otherwise left until it is named.
fn all_commands() -> Command {
    let mut all = Cli::command();
    all.build();
    all
}

pub fn completions(shell: Shell, out: &mut impl Write) -> Result<(), CliError> {
    // Into memory first, since the generator panics at a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut with_values(all_commands()), "crowfoot", &mut script);
    Ok(out.write_all(&script)?)
}

/// The game parses its own words, for the sake of its suggestions, so clap has to be told what they are.
fn with_values(command: Command) -> Command {
    command.mut_subcommands(with_values).mut_args(|arg| match values(&arg) {
        Some(values) => arg.value_parser(PossibleValuesParser::new(values)),
        // Shells offer file names for a value that they know nothing about.
        None if arg.get_action().takes_values() && arg.get_value_hint() == ValueHint::Unknown => {
            arg.value_hint(ValueHint::Other)
        }
        None => arg,
    })
}

fn values(arg: &Arg) -> Option<Vec<&'static str>> {
    fn words<W: Word>() -> (TypeId, Vec<&'static str>) {
        (TypeId::of::<W>(), W::ALL.iter().map(|word| word.id()).collect())
    }
    let kinds = [
        words::<Clock>(),
        words::<Depth>(),
        words::<Difficulty>(),
        words::<Skill>(),
        words::<export::Target>(),
        words::<screen::Format>(),
    ];
    kinds.into_iter().find(|(kind, _)| arg.get_value_parser().type_id() == *kind).map(|(_, values)| values)
}

/// One page, with each command's flags in it.
pub fn man_page(out: &mut impl Write) -> Result<(), CliError> {
    let page = Man::new(Cli::command());
    page.render_title(out)?;
    page.render_name_section(out)?;
    page.render_synopsis_section(out)?;
    page.render_options_section(out)?;
    writeln!(out, ".SH COMMANDS\nWith no command, the title screen opens.")?;
    describe_commands(&all_commands(), "", out)?;
    Ok(out.write_all(LAST_SECTIONS.as_bytes())?)
}

fn describe_commands(parent: &Command, prefix: &str, out: &mut impl Write) -> io::Result<()> {
    for command in parent.get_subcommands().filter(|command| command.get_name() != "help") {
        let name = format!("{prefix}{}", command.get_name());
        let own = |arg: Arg| if arg.is_global_set() || arg.get_id() == "help" { arg.hide(true) } else { arg };
        let page = Man::new(command.clone().bin_name(format!("crowfoot {name}")).mut_args(own));
        let mut sections = Vec::new();
        page.render_synopsis_section(&mut sections)?;
        page.render_description_section(&mut sections)?;
        page.render_options_section(&mut sections)?;
        writeln!(out, ".SS {name}")?;
        // What would be the sections of a page of its own are paragraphs here.
        for line in String::from_utf8_lossy(&sections).lines() {
            writeln!(out, "{}", if line.starts_with(".SH") { ".PP" } else { line })?;
        }
        describe_commands(command, &format!("{name} "), out)?;
    }
    Ok(())
}
