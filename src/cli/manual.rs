//! Shell completions and the man page, both made from the definition of the command line.

use std::io::Write;

use clap::CommandFactory;
use clap_complete::Shell;
use clap_mangen::Man;

use super::{Cli, CliError};

const MAN_PAGE_S_END: &str = ".SH ENVIRONMENT
.TP
CROWFOOT_HOME
One folder for settings, records and runs, in place of the platform's own.
.TP
NO_COLOR, COLORTERM, TERM
Decide the colour depth, unless the settings or \\-\\-color do.
.SH EXIT STATUS
0 for success, 1 for bad input or a failed check, and 2 for wrong usage.
";

pub fn completions(shell: Shell, out: &mut impl Write) -> Result<(), CliError> {
    // Into memory first, since the generator panics at a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "crowfoot", &mut script);
    Ok(out.write_all(&script)?)
}

/// One page, with each command's flags in it.
pub fn man_page(out: &mut impl Write) -> Result<(), CliError> {
    let (whole, page) = (Cli::command(), Man::new(Cli::command()));
    page.render_title(out)?;
    page.render_name_section(out)?;
    page.render_synopsis_section(out)?;
    page.render_options_section(out)?;
    writeln!(out, ".SH COMMANDS\nWith no command, the title screen opens.")?;
    for command in whole.get_subcommands() {
        let usage =
            command.clone().bin_name(format!("crowfoot {}", command.get_name())).disable_help_flag(true).render_help();
        let usage = usage.to_string().replace('\\', "\\e").replace('-', "\\-").replace('\n', "\n\\&");
        writeln!(out, ".SS {}\n.nf\n{usage}\n.fi", command.get_name())?;
    }
    Ok(out.write_all(MAN_PAGE_S_END.as_bytes())?)
}
