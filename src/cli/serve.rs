use std::io::Write;
use std::net::{SocketAddr, ToSocketAddrs};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use clap::value_parser;
use ratatui::layout::Size;

use super::options::{now, size, store};
use super::{CliError, admin, remote};
use crate::rules::Rules;
use crate::ssh::{self, Limits, ServerConfig};
use crate::store::Quota;
use crate::ui::SMALLEST;

#[derive(clap::Args)]
pub struct Args {
    /// The address and port. 0.0.0.0:2222 lets other machines in
    #[arg(long, default_value = "127.0.0.1:2222", value_name = "ADDRESS", value_parser = address)]
    listen: SocketAddr,
    /// Let in only the public keys in this file, one a line, and no guests
    #[arg(long, value_name = "FILE")]
    allow: Option<PathBuf>,
    /// Players and watchers at once. Any more wait in a queue
    #[arg(long, default_value_t = 1000, value_name = "N", value_parser = value_parser!(u32).range(1..=100_000))]
    max_players: u32,
    /// Newcomers also wait while the server is using this much of its cores
    #[arg(long, default_value_t = 70, value_name = "PERCENT", value_parser = value_parser!(u8).range(10..=100))]
    max_cpu: u8,
    /// Connections at once from one address
    #[arg(long, default_value_t = 64, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    max_per_address: u32,
    /// Time to log in and ask for something
    #[arg(long, default_value_t = 120, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    login_seconds: u32,
    /// Time with no key pressed, after which a run is saved and its player dropped
    #[arg(long, default_value_t = 1800, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    idle_seconds: u32,
    /// A larger window is drawn as if it were this size
    #[arg(long, default_value = "200x60", value_name = "SIZE", value_parser = window)]
    max_window: Size,
    /// Keys and clicks a second. A client more than eight seconds ahead of this is dropped
    #[arg(long, default_value_t = 2048, value_name = "N", value_parser = value_parser!(u32).range(64..=1 << 20))]
    input_rate: u32,
    /// Mebibytes of run files for each player. Past it, their oldest runs that hold no record are removed
    #[arg(long, default_value = "100", value_name = "MIB", value_parser = mebibytes)]
    quota: u64,
    /// The same, for all players together
    #[arg(long, default_value = "10000", value_name = "MIB", value_parser = mebibytes)]
    total_quota: u64,
    /// How often the log says how late the real-time clocks are running
    #[arg(long, default_value_t = 60, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    report_seconds: u32,
}

pub fn run(args: &Args, rules: &Arc<Rules>, out: &mut impl Write) -> Result<(), CliError> {
    // Complaining on standard error that it cannot be written, as after a hang-up, would panic.
    let log = tracing_subscriber::fmt().log_internal_errors(false).with_writer(std::io::stderr);
    log.json().flatten_event(true).with_target(false).init();
    std::panic::set_hook(Box::new(|panic| tracing::error!(%panic, "panic")));
    let seconds = |count: u32| Duration::from_secs(count.into());
    let config = ServerConfig {
        listen: args.listen,
        folder: store()?.server_folder(),
        allow: args.allow.clone(),
        limits: Limits {
            players: args.max_players as usize,
            cpu: args.max_cpu,
            per_address: args.max_per_address as usize,
            login: seconds(args.login_seconds),
            idle: seconds(args.idle_seconds),
            window: args.max_window,
            input_rate: args.input_rate,
        },
        quota: Quota { each: args.quota, all: args.total_quota },
        now,
        report_every: seconds(args.report_seconds),
        rules: Arc::clone(rules),
        answer: remote::answer,
        obey: admin::obey,
    };
    let ready = |address: SocketAddr, host_keys: &[String]| {
        let host = if address.ip().is_unspecified() { "HOST".to_owned() } else { address.ip().to_string() };
        let play = format!("ssh -p {} NAME@{host}", address.port());
        let others: String = host_keys[1..].iter().map(|key| format!("ECDSA host key {key}\n")).collect();
        // A server whose output has been closed still serves.
        let _ = write!(out, "Listening on {address}\nHost key {}\nTo play: {play}\n{others}", host_keys[0])
            .and_then(|()| out.flush());
    };
    ssh::serve(config, ready).map_err(|why| CliError::Input(why.to_string()))
}

fn address(text: &str) -> Result<SocketAddr, &'static str> {
    let found = text.to_socket_addrs().ok().and_then(|addresses| addresses.min_by_key(SocketAddr::is_ipv6));
    found.ok_or("give an address and a port, such as `127.0.0.1:2222` or `[::]:2222`")
}

/// In bytes.
fn mebibytes(text: &str) -> Result<u64, &'static str> {
    let number = text.trim().parse::<f64>().ok().filter(|&number| number > 0.0);
    number.map(|number| (number * f64::from(1 << 20)) as u64).ok_or("give a number above 0, such as `100` or `0.5`")
}

fn window(text: &str) -> Result<Size, String> {
    let is_enough = |size: &Size| size.width >= SMALLEST.width && size.height >= SMALLEST.height;
    Some(size(text)?).filter(is_enough).ok_or(format!("the game needs {SMALLEST}"))
}
